-- What a publish refuses of modifiers, jobs and tracks, and the near cases that it lets through.

\ir live_game.psql

CALL sheet('resources', 'key,name,tradeable,refill_amount,refill_seconds,refill_up_to,lasts_seconds
    gold,Gold,,,,,
    ore,Ore,,,,,
    gem,Gem,,,,,
    bought,Bought,false,,,,
    energy,Energy,,1,60,10,
    potion,Potion,,,,,600');
CALL sheet('shop_offers', 'key,position,resource,price,sell_price
    ore,1,ore,100,50
    gem,2,gem,,100');
CALL sheet('cohorts', E'key,experiment\na,test\nb,test\nc,other');
CALL sheet('queues', E'key,rush_cost,rush_seconds\nslow,,\nquick,10 gold,60');
CALL sheet('loot_tables', E'key,name,kind\nchest,Chest,weighted\nvein,Vein,each\nlucky,Lucky,first');
CALL sheet('loot_entries', 'loot_table,position,weight,chance,resource
    chest,1,1,,gem
    chest,2,1,,ore
    chest,3,8,,
    vein,1,,0.5,gem
    lucky,1,,0.5,
    lucky,2,,1,gem');

-- Each gives a part of its price back: cut 100 of 150, open 15 of 30, dig and try 50 of 80.
CALL sheet('custom_actions', 'key,cost,reward,loot_table,mode
    cut,150 gold,1 gem,,
    open,30 gold,,chest,
    dig,80 gold,,vein,
    try,80 gold,,lucky,
    train,1 energy,1 ore,,hard');
CALL publish();

CREATE FUNCTION with_modifiers(columns text, rows text, more text DEFAULT '') RETURNS text
RETURN problems_after(format('INSERT INTO modifiers (key, target, %s) VALUES %s; %s', columns, rows, more));

CREATE FUNCTION check_cases(VARIADIC cases text[]) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT each_row(CASE WHEN cases[n + 1] IS NULL THEN is(cases[n], NULL, cases[n + 2])
        ELSE alike(cases[n], cases[n + 1], cases[n + 2]) END)
    FROM generate_series(1, cardinality(cases), 3) n
$$;

-- Rows that can never apply

SELECT check_cases(
    with_modifiers('factor, starts_at, ends_at', $$('m', 'xp', 2, '2029-02-01', '2029-01-01')$$),
    'modifiers m ends_at: must be later%', 'dates in the wrong order',
    with_modifiers('factor', $$('m', 'xp', 1)$$), '%changes nothing%', 'a row that changes nothing',
    with_modifiers('factor, exclusive_group, cohorts', $$('m', 'xp', 1, 'g', 'a'), ('n', 'xp', 2, 'g', NULL)$$),
    NULL, 'but it may keep others of its group from applying',
    with_modifiers('plus', $$('m', 'xp', 0.5)$$), 'modifiers m plus: is less than 1%', '50% more, written as a plus',
    with_modifiers('plus', $$('m', 'enhance_chance', 5)$$), '%more than a whole chance%', 'five points, written as 5',
    with_modifiers('plus', $$('m', 'enhance_chance', 0.05)$$), NULL, 'and as 0.05',
    with_modifiers('factor, requires', $$('m', 'xp', 2, '{"level": 31}')$$),
    '%never apply, as the top level is 30', 'a level past the top',
    with_modifiers('factor, requires, requires_below', $$('m', 'xp', 2, '{"ore": 5}', '{"resource/ore": 5}')$$),
    'modifiers m requires_below: can never apply%', 'bounds that contradict, however they are spelt',
    with_modifiers('factor, requires_below', $$('m', 'xp', 2, '{"level": 1}')$$),
    '%no level fits%', 'a level below the first',
    with_modifiers('factor, requires, requires_below', $$('m', 'xp', 2, '{"level": 30}', '{"level": 31}')$$),
    NULL, 'bounds that leave one level',
    problems_after($$UPDATE custom_actions SET requires = '{"level": 9}', requires_below = '{"level": 9}' WHERE key = 'cut'$$),
    'custom_actions cut requires_below: can never be taken%', 'an action whose bounds contradict',
    with_modifiers('subject, plus', $$('m', 'refill_up_to', 'ore', 1)$$), '%ore does not refill', 'a top for what does not refill',
    with_modifiers('subject, plus', $$('m', 'refill_up_to', 'energy', 1)$$), NULL, 'and for what does',
    with_modifiers('subject, factor', $$('m', 'cost', 'action/cut', 2)$$, $$UPDATE custom_actions SET retired = true$$),
    '%action/cut is retired%', 'a retired subject',
    with_modifiers('subject, factor, ends_at', $$('m', 'cost', 'action/cut', 2, '2029-01-01'), ('n', 'duration', 'gone', 2, '2029-01-01')$$,
        $$UPDATE custom_actions SET retired = true$$),
    NULL, 'a row that is over outlives its subject',
    with_modifiers('subject, factor, mode', $$('m', 'cost', 'action/train', 2, 'main')$$), '%of another mode', 'a mode that the subject is not in',
    with_modifiers('subject, factor, mode', $$('m', 'cost', 'action/train', 2, 'hard')$$), NULL, 'and the one that it is in',
    with_modifiers('factor, exclusive_group, requires', $$('m', 'xp', 2, 'g', '{"level": 5}'), ('n', 'xp', 3, 'g', '{"level": 9}')$$),
    'modifiers n exclusive_group: can never apply%: m', 'tiers in the wrong order',
    with_modifiers('factor, exclusive_group, requires', $$('m', 'xp', 3, 'g', '{"level": 9}'), ('n', 'xp', 2, 'g', '{"level": 5}')$$),
    NULL, 'and in the right one',
    with_modifiers('subject, factor, exclusive_group', $$('m', 'reward', NULL, 1.1, 'g'), ('n', 'reward', 'potion', 2, 'g')$$),
    NULL, 'a row for all resources does not shadow one for a potion');

-- Overflow

CREATE FUNCTION weekly(days integer) RETURNS text RETURN problems_after(format($$
    INSERT INTO modifiers (key, target, factor, starts_at, ends_at)
    SELECT 'week' || n, 'xp', 2, t, t + %s * interval '1 day'
    FROM generate_series(1, 3000) n, LATERAL (SELECT timestamptz '2030-01-01' + n * interval '7 days') w (t)$$, days));

SELECT check_cases(
    weekly(7 * 62), NULL, '62 doublings at once fit, however many there are in all',
    weekly(7 * 63), '%can make a number too large%', '63 do not',
    with_modifiers('factor, cohorts', $$('m', 'xp', 1e9, 'a'), ('n', 'xp', 1e9, 'c'), ('o', 'xp', 1e9, 'b')$$),
    NULL, 'cohorts of one experiment do not multiply',
    with_modifiers('factor, cohorts', $$('m', 'xp', 1e9, 'a'), ('n', 'xp', 1e9, 'c'), ('o', 'xp', 1e9, 'a, b')$$),
    '%too large%', 'rows that share a cohort do',
    with_modifiers('factor, mode', $$('m', 'xp', 1e9, 'main'), ('n', 'xp', 1e9, 'hard'), ('o', 'xp', 1e9, NULL)$$),
    NULL, 'modes do not multiply',
    with_modifiers('factor, mode', $$('m', 'xp', 1e9, 'hard'), ('n', 'xp', 1e9, 'hard'), ('o', 'xp', 1e9, NULL)$$),
    '%too large%', 'rows of one mode do',
    with_modifiers('factor', $$('m', 'cost', 1e9), ('n', 'cost', 1e8)$$), '%the cost of 100 for offer/ore%', 'a price counts at its own size');

-- Loops

SELECT check_cases(
    with_modifiers('subject, factor, starts_at', $$('m', 'cost', 'offer/ore', 0.49, '2031-01-01')$$),
    '%ore can be bought for 49 and sold back for 50%', 'a sale below what the shop pays',
    with_modifiers('subject, factor', $$('m', 'cost', 'offer/ore', 0.5)$$), NULL, 'a sale that breaks even',
    with_modifiers('subject, factor, ends_at', $$('m', 'cost', 'offer/ore', 0.1, '2030-01-01 00:00+00')$$), NULL, 'a sale that is over',
    with_modifiers('subject, factor', $$('m', 'cost', 'offer/ore', 0.1)$$, $$UPDATE shop_offers SET may_gain = true$$),
    NULL, 'a sale that is meant to gain',
    with_modifiers('subject, factor, starts_at, ends_at', $$('m', 'cost', 'offer/ore', 0.6, '2030-02-01', '2030-02-03'),
        ('n', 'cost', 'offer/ore', 0.6, '2030-02-03', '2030-02-05')$$), NULL, 'sales that follow each other',
    with_modifiers('subject, factor, starts_at, ends_at', $$('m', 'cost', NULL, 0.7, '2030-02-01', '2030-02-04'),
        ('n', 'cost', 'offer/ore', 0.7, '2030-02-03', '2030-02-05')$$), '%bought for 49%', 'sales that overlap',
    with_modifiers('subject, factor, requires, requires_below', $$('m', 'cost', 'offer/ore', 0.6, NULL, '{"level": 10}'),
        ('n', 'cost', 'offer/ore', 0.6, '{"level": 10}', NULL)$$), NULL, 'sales for different levels',
    with_modifiers('subject, factor, exclusive_group, cohorts', $$('m', 'cost', 'offer/ore', 0.6, 'g', 'a'),
        ('n', 'cost', 'offer/ore', 0.6, 'g', 'c')$$), NULL, 'sales of one group',
    with_modifiers('subject, factor, requires', $$('m', 'cost', 'action/cut', 0.6, '{"potion": 1}')$$),
    '% at the best modifiers, take 1 x cut, sell 1 x gem gains 10 gold%', 'a discount for some players',
    with_modifiers('subject, plus, mode', $$('m', 'reward', 'gem', 1, 'hard')$$),
    'custom_actions cut : is in a loop that gains: in mode hard%', 'a reward in one mode',
    with_modifiers('subject, factor', $$('m', 'cost', 'action/cut', 0.1)$$, $$UPDATE custom_actions SET ends_at = '2029-01-01' WHERE key = 'cut'$$),
    NULL, 'an action that is over',
    with_modifiers('subject, factor', $$('m', 'loot_chance', 'vein', 1.7)$$), 'custom_actions dig %gains 5 gold on average%', 'a chance',
    with_modifiers('subject, factor', $$('m', 'loot_chance', 'vein', 1.6)$$), NULL, 'a chance that breaks even',
    with_modifiers('subject, plus', $$('m', 'loot_rolls', 'chest', 2)$$), 'custom_actions open : is in a loop that gains%', 'more rolls',
    with_modifiers('subject, plus', $$('m', 'loot_rolls', 'chest', 1)$$), NULL, 'rolls that break even',
    with_modifiers('subject, factor, cohorts', $$('m', 'loot_chance', 'chest/nothing', 0.25, 'a')$$),
    'custom_actions open %', 'a lower weight of the blank raises the others',
    with_modifiers('subject, factor, cohorts', $$('m', 'loot_chance', 'lucky/nothing', 0.2, 'a')$$),
    'custom_actions try %gains 10 gold%', 'as does a lower chance of an earlier entry',
    with_modifiers('subject, plus, starts_at, ends_at', $$('m', 'loot_chance', 'chest/gem', 2, '2030-02-01', '2030-02-08'),
        ('n', 'loot_chance', 'chest/ore', 6, '2030-02-08', '2030-02-15')$$), NULL, 'each banner counts by itself',
    with_modifiers('subject, plus, starts_at, ends_at', $$('m', 'loot_chance', 'chest/gem', 2, '2030-02-01', '2030-02-09'),
        ('n', 'loot_chance', 'chest/ore', 6, '2030-02-08', '2030-02-15')$$), 'custom_actions open %', 'unless they overlap');

CREATE FUNCTION shared_pity(factor numeric) RETURNS text
RETURN with_modifiers('subject, factor', format($$('m', 'loot_chance', 'vein', %s)$$, factor),
    $$UPDATE loot_entries SET pity_key = 'gems', guaranteed_after = 99, chance = 0.5 WHERE resource = 'gem' AND chance IS NOT NULL AND loot_table <> 'chest'$$);

SELECT check_cases(
    shared_pity(1.5), NULL, 'a chance with shared misses',
    shared_pity(1.7), '%loop that gains%', 'is raised too');

CREATE FUNCTION first_cut(more text) RETURNS text
RETURN with_modifiers('subject, factor, requires_below', $$('first', 'cost', 'action/cut', 0.1, '{"bought": 1}')$$,
    $$UPDATE custom_actions SET reward = '{"gem": 1, "bought": 1}' WHERE key = 'cut';$$ || more);

SELECT check_cases(
    first_cut(''), NULL, 'a first-purchase discount is no loop',
    first_cut($$UPDATE custom_actions SET reward = '{"gem": 1}' WHERE key = 'cut';
        UPDATE resources SET counts = 'action/cut' WHERE key = 'bought'$$), NULL, 'nor is one that goes by a count',
    first_cut($$UPDATE resources SET tradeable = true WHERE key = 'bought'$$), '%loop that gains%', 'unless its mark can be given away',
    first_cut($$INSERT INTO custom_actions (key, cost) VALUES ('forget', '{"bought": 1}')$$), '%loop that gains%', 'or spent',
    first_cut($$INSERT INTO modifiers (key, target, factor, cohorts) VALUES ('lean', 'reward', 0.9, 'a')$$),
    '%loop that gains%', 'or rounded away',
    first_cut($$UPDATE resources SET ends_at = '2031-01-01' WHERE key = 'bought'$$), '%loop that gains%', 'or ends first');

CREATE FUNCTION job(queue text, seconds integer, more text DEFAULT '') RETURNS text
RETURN problems_after(format($$INSERT INTO custom_actions (key, cost, reward, queue, seconds)
    VALUES ('mine', '{"gold": 50}', '{"gem": 1}', %L, %s); %s$$, queue, seconds, more));

SELECT check_cases(
    job('slow', 1), NULL, 'time limits a job',
    job('quick', 240), '%take 1 x mine, sell 1 x gem gains 10 gold%', 'unless it can be rushed',
    job('quick', 241), NULL, 'each minute begun is paid for',
    job('quick', 480, $$INSERT INTO modifiers (key, target, factor) VALUES ('m', 'duration', 0.5)$$),
    '%gains 10 gold%', 'a shorter job is cheaper to rush',
    job('quick', 240, $$UPDATE queues SET slots = 0$$), NULL, 'a queue with no slot takes no job',
    job('quick', 240, $$UPDATE custom_actions SET may_gain = true WHERE key = 'mine'$$), NULL, 'a job may be meant to gain');

CREATE FUNCTION track(counts text, repeats_at integer, reward text, more text DEFAULT '') RETURNS text
RETURN problems_after(format($$INSERT INTO resources (key, name, counts, repeats_at) VALUES ('card', 'Card', %L, %L);
    INSERT INTO milestones (track, level, amount, reward) VALUES ('card', 1, 1, %3$L), ('card', 2, 2, %3$L); %4$s$$,
    counts, repeats_at, reward, more));

SELECT check_cases(
    track('action/buy', 10, '{"gold": 251}'),
    'resources card : is in a loop that gains: %buy % x ore, complete % x card, sell %in its milestones',
    'a stamp card that pays more than its stamps cost',
    track('action/buy', 10, '{"gold": 250}'), NULL, 'one that breaks even',
    track('action/buy', NULL, '{"gold": 9999}'), NULL, 'one that does not repeat',
    track('action/buy', 10, '{"gold": 251}', 'UPDATE milestones SET may_gain = true'), NULL, 'one that is meant to',
    track('spent/gold', 100, '{"gold": 26}'), '%loop that gains%', 'cash back on what is spent',
    track('gained/gem', 10, '{"gold": 160}', $$UPDATE custom_actions SET retired = key <> 'dig'$$), NULL, 'a count of loot',
    track('gained/gem', 10, '{"gold": 301}', $$UPDATE custom_actions SET retired = key <> 'dig'$$), '%x dig%', 'that pays too much',
    track(NULL, 2, '{"gold": 51}', $$UPDATE custom_actions SET reward = '{"gem": 1, "card": 1}' WHERE key = 'cut'$$),
    '%x cut, complete % x card%', 'a track that an action gives',
    track('action/enhance_item', 10, '{"gold": 51}',
        $$INSERT INTO enhancement_levels (ladder, level, chance, cost) VALUES ('l', 1, 0.5, '{"gold": 10}')$$),
    '%try 10 x l 1%', 'a count of attempts',
    track(NULL, 10, '{"card": 5}', 'UPDATE milestones SET may_gain = true'), '%feeds itself without end%', 'a track that feeds itself a life',
    track('gained/ore', 10, '{"ore": 5}'), '%feeds itself without end%', 'or does so through a count',
    track(NULL, 10, '{"card": 4}'), NULL, 'one that feeds itself less');

SELECT * FROM finish();
