-- Each stretch of time is paid under the rules that were live in it, and a wrong clock can be repaired.
\ir adventure.psql

CREATE PROCEDURE at(moment text)
LANGUAGE sql AS $$ SELECT set_config('game_rules.test_clock', moment || '+00', false) $$;
CREATE FUNCTION earned(id text) RETURNS numeric
RETURN (SELECT sum((income -> 'gold')::bigint) FROM game_rules.journal WHERE character_id = id);

-- Each has one squire, who earns 1 gold a second.
CREATE TABLE players AS SELECT unnest('{away, early, often, dressing, refunded}'::text[]) AS id;
DO $$ DECLARE id text; BEGIN FOR id IN TABLE players LOOP CALL enlist(id); END LOOP; END $$;
SELECT hire(id, 'squire') FROM players;
SELECT grant_item('dressing', 'cap', 'cap'), grant_item('dressing', 'band', 'band'), equip_item('dressing', 'cap');

UPDATE game_rules_draft.modes SET gold_income = 10 WHERE key = 'base';
SELECT publish_rules('Tenfold', '2030-01-01 02:00+00');
UPDATE game_rules_draft.modes SET gold_income = 1 WHERE key = 'base';
SELECT publish_rules('As usual', '2030-01-01 03:00+00');
UPDATE game_rules_draft.modes SET gold_income = 1000 WHERE key = 'base';
SELECT cancel_rules(publish_rules('Called off', '2030-01-01 04:00+00'));

CALL at('2030-01-01 01:59:59');
SELECT collect_income('often');
CALL at('2030-01-01 02:30');
SELECT row_has(adventure('away'), '{"income_per_second": 10, "income_due": 25200}',
    'a read shows the live rate, and what both stretches have brought');
SELECT collect_income('often');
CALL at('2030-01-01 02:59:59');
SELECT collect_income('early'), collect_income('often');
CALL at('2030-01-01 08:00');
SELECT equip_item('dressing', 'band');
SELECT refund('refunded', seq, 'A test') FROM journal_entries('refunded', action => 'hire');
SELECT collect_income(id) FROM players;

SELECT each_row(is(earned(id), 61200::numeric, format('a tenfold hour in eight pays 61,200 to one who is %s', id)))
FROM players;
SELECT is((adventure('dressing')).income_per_second, 1.25, 'the set counts from when it is complete');

CALL at('2030-01-01 09:00');
CALL change_rules($$UPDATE adventurers SET income = 5 WHERE key = 'squire'$$);
CALL at('2030-01-01 09:01');
SELECT is((collect_income('away')).income, 3600 + 300::bigint, 'a publish at once counts from its own moment');

-- A clock that was a year ahead
SELECT unlock_mode('early', 'vampire');
CALL at('2031-01-01 09:00');
SELECT collect_income('early'), start_quest('early', 'errand');
CALL at('2030-01-01 10:00');
SELECT is((collect_income('early')).income, 0::bigint, 'after a call from the future, no income comes');
SELECT repair_clock('early', 'The clock was wrong');
CALL at('2030-01-01 10:01');
SELECT is((collect_income('early')).income, 300::bigint, 'until the clock is repaired');
SELECT is((finish_quest('early')).quest, 'errand', 'a quest then takes no longer than it should');
SELECT is(max(recorded_at), '2030-01-01 10:01+00', 'and no entry is left in the future')
FROM journal WHERE character_id = 'early';
SELECT repair_clock('away');
SELECT is((collect_income('away')).income, 18000::bigint, 'a repair takes nothing from one who needs none');

-- A full list of kinds
CALL change_rules($$INSERT INTO resources (key, name) SELECT 'k' || n, 'K' FROM generate_series(1, 2001) n$$);
SELECT collect_income('often');
SELECT spend_resources('often', wallet_of('often'));
SELECT grant_resources('often', (SELECT jsonb_object_agg('k' || n, 1) FROM generate_series(f, f + 999) n))
FROM unnest('{1, 1001}'::integer[]) f;
CALL advance('1 minute');
SELECT cmp_ok((collect_income('often')).income, '>', 0::bigint, 'income is paid into a wallet of 2,000 kinds');
SELECT lives_ok($$SELECT grant_resources('often', '{"k1": 1, "gold": 1}')$$, 'which can still be given what it holds');
SELECT is_refused($$grant_resources('often', '{"k2001": 1}')$$, 'limit_exceeded', 'but no further kind');
SELECT export_character('often') AS document \gset
SELECT erase_character('often'), import_character('often', :'document');
SELECT is(count(*), 2001::bigint, 'and it can be imported') FROM balances WHERE character_id = 'often';

SELECT audit_is_clean();
SELECT * FROM finish();
