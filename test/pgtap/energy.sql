-- Resources that come back with time, and costs that fall back on another resource.
\ir helpers.psql
SELECT no_plan();

CREATE PROCEDURE at(moment text)
LANGUAGE sql AS $$ SELECT set_config('game_rules.test_clock', '2030-01-' || moment || '+00', false) $$;
CREATE FUNCTION spend(id text, amount integer) RETURNS jsonb
RETURN (spend_resources(id, jsonb_build_object('stamina', amount))).balances;

CALL at('01 00:00');
SELECT init();
CALL change_rules($$
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to)
    VALUES ('stamina', 'Stamina', 1, 300, 10);
    INSERT INTO resources (key, name, then_spend)
    VALUES ('gems', 'Gems', 'paid_gems'), ('paid_gems', 'Paid gems', NULL);
    INSERT INTO shop_offers (key, resource, sell_price) VALUES ('gems', 'gems', 1)$$);
SELECT create_character(id) FROM unnest('{aria, bram, cleo, dara}'::text[]) id;

CALL at('01 10:00');
SELECT is(balance('aria', 'stamina'), 10::bigint, 'a character starts full');
SELECT results_eq($$SELECT * FROM wallet('aria')$$,
    $$VALUES ('stamina', 10::bigint, NULL::timestamptz, NULL::timestamptz)$$, 'and waits for nothing');
SELECT spend(id, 8) FROM unnest('{aria, bram}'::text[]) id;
CALL at('01 10:12');
SELECT results_eq($$SELECT * FROM wallet('aria')$$,
    $$VALUES ('stamina', 4::bigint, '2030-01-01 10:15+00'::timestamptz, '2030-01-01 10:40+00'::timestamptz)$$,
    'after spending 8 at 10:00 there are 4 at 10:12');
SELECT is(mode_state('aria') -> 'balances', '{"stamina": 4}', 'as mode_state() says too');
SELECT is(spend('aria', 4), '{"stamina": 0}', 'which can be spent');
SELECT is_refused($$spend('aria', 1)$$, 'cannot_pay', 'and no more');
SELECT is(mode_state('aria') -> 'balances', '{}', 'it lists no balance of zero');
CALL at('01 10:15');
SELECT is(balance('aria', 'stamina'), 1::bigint, 'a part of an interval is kept across a spend');
SELECT spend('aria', 1);
CALL at('01 10:05');
SELECT grant_resources('aria', '{"gold": 1}');
CALL at('01 10:19:59');
SELECT is(balance('aria', 'stamina'), 0::bigint, 'a clock that steps back refills nothing twice');

DO $$
BEGIN
    FOR second IN 0 .. 2000 BY 37 LOOP
        PERFORM set_config('game_rules.test_clock',
            ('2030-01-01 10:00+00'::timestamptz + second * interval '1 second')::text, false);
        PERFORM grant_resources('bram', '{"stamina": 1}'), spend('bram', 1);
    END LOOP;
END
$$;
SELECT is(balance('bram', 'stamina'), 8::bigint, 'acting often refills exactly what waiting does');

CALL at('02 08:04');
SELECT is(balance('aria', 'stamina'), 10::bigint, 'it is full the next morning');
SELECT spend('aria', 1);
SELECT each_row(is(next_refill_at, '2030-01-02 08:09+00', 'and the time spent full is not kept'))
FROM wallet('aria') WHERE resource = 'stamina';
SELECT is((grant_resources('aria', '{"stamina": 50}')).balances, '{"stamina": 59}', 'a grant goes past the top');
SELECT unlock_mode('aria', 'vampire');
SELECT is(balance('aria', 'stamina', 'vampire'), 10::bigint, 'each mode has its own');

SELECT spend('cleo', 10);
UPDATE game_rules_draft.resources SET refill_seconds = 60 WHERE key = 'stamina';
SELECT publish_rules('Quick', '2030-01-02 08:14+00');
UPDATE game_rules_draft.resources SET refill_seconds = 300 WHERE key = 'stamina';
SELECT publish_rules('As usual', '2030-01-02 08:17+00');
CALL at('02 08:22');
SELECT is(balance('cleo', 'stamina'), 2 + 3 + 1::bigint, 'each stretch refills under its own rules');

SELECT grant_resources('dara', '{"gems": 40, "paid_gems": 100}');
SELECT each_row(is(balances, '{"gems": 0, "paid_gems": 80}', 'a cost of 60 takes the 40 free gems, and 20 paid ones'))
FROM spend_resources('dara', '{"gems": 60}');
SELECT is((refund('dara', (last_entry('dara')).seq, 'A test')).returned, '{"gems": 40, "paid_gems": 20}',
    'and its refund returns those');
SELECT is(error_of($$SELECT spend_resources('dara', '{"gems": 60, "paid_gems": 90}')$$),
    'RG004: character "dara" lacks 10 gems', 'a paid gem is not counted twice');
SELECT is_refused($$transfer_resources('dara', 'aria', '{"gems": 41}')$$, 'cannot_pay',
    'nothing stands in for a gift');
SELECT is_refused($$sell('dara', 'gems', 41)$$, 'cannot_pay', 'or a sale');
SELECT is((sell_quote('dara', 'gems', 41)).missing, '{"gems": 1}', 'as its quote says');
SELECT is(reason_of($$SELECT spend_resources('dara', '{"gems": 1}'); SELECT refund('dara', 1, 'A test')$$),
    'gain_spent', 'or a refund');

CALL change_rules($$UPDATE enhancement_levels SET cost = '{"gems": 30}', chance = 1$$);
SELECT grant_resources(id, '{"gems": 40, "paid_gems": 100}'), grant_item(id, 'warden_plate', 'plate')
FROM unnest('{bram, cleo}'::text[]) id;
SELECT is((enhance_until('bram', 'plate', 5, budget => '{"gems": 60}')).cost, '{"gems": 40, "paid_gems": 20}',
    'a budget limits a price, whatever pays it');
SELECT is((enhance_until('cleo', 'plate', 5, budget => '{"paid_gems": 0}')).cost, '{"gems": 30}',
    'and can keep what would stand in');

UPDATE game_rules_draft.resources SET then_spend = 'gems', refill_amount = 1 WHERE key = 'paid_gems';
SELECT bag_eq($$SELECT row_key, column_name FROM validate_rules()$$,
    $$VALUES ('gems', 'then_spend'), ('paid_gems', 'then_spend'), ('paid_gems', 'refill_amount')$$,
    'a cycle, and half of a refill, are problems');

-- Adoption
SELECT reset_draft();
CALL at('20 10:00');
CALL change_rules($$UPDATE resources SET refill_seconds = 300 WHERE key = 'stamina'$$);
SELECT create_character(id), grant_resources(id, gift::jsonb)
FROM (VALUES ('early', '{"gold": 1}'), ('rich', '{"stamina": 5}')) played (id, gift);
CALL at('20 10:02');
SELECT each_row(results_eq(
    format($$SELECT amount, next_refill_at FROM wallet(%L) WHERE resource = 'stamina'$$, id),
    format($$VALUES (%s::bigint, %L::timestamptz)$$, expected, refills_at), what))
FROM (VALUES
    ('three', 3, 3, '2030-01-20 10:07+00', 'an adopted character has the energy that it had, and its clock starts'),
    ('none', 0, 0, '2030-01-20 10:07+00', 'even if it had none'),
    ('over', 25, 25, NULL, 'or more than the top'),
    ('unknown', NULL, 10, NULL, 'without an amount it starts full'),
    ('early', 3, 3, '2030-01-20 10:07+00', 'the amount replaces a bar that has been filled here'),
    ('rich', 3, 8, '2030-01-20 10:07+00', 'but not what was granted on top')
) cases (id, had, expected, refills_at, what), adopt_character(id, jsonb_build_object('stamina', had));

SELECT unlock_mode('three', 'vampire'), start_adventuring('three', mode => 'vampire');
CALL at('20 11:00');
SELECT collect_income('three', mode => 'vampire');
SELECT audit_is_clean();
SELECT * FROM finish();
