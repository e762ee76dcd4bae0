-- Characters, and granting, spending and reading their resources.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

SELECT ok(create_character('aria'), 'a new id makes a character');
SELECT each_row(row_has(c, '{"mode": "base", "level": 1, "xp": 0, "seq": 0}', 'at level 1 in mode base'))
FROM characters c;
SELECT is(wallet_of('aria'), '{}', 'owning nothing');
SELECT is(balance('aria', 'gold'), 0::bigint, 'a resource never held has a balance of 0');

SELECT row_has(grant_resources('aria', '{"gold": 700, "rare_core": 2}'),
    '{"balances": {"gold": 700, "rare_core": 2}, "seq": 1, "replayed": false}',
    'a grant returns the new balances');
SELECT row_has(grant_resources('aria', '{"gold": 3.0e2}'), '{"balances": {"gold": 1000}}',
    'grants add up, however a whole number is written');
SELECT ok(NOT create_character('aria'), 'creating a character again says that it exists');
SELECT is(wallet_of('aria'), '{"gold": 1000, "rare_core": 2}', 'and leaves it as it was');

SELECT row_has(spend_resources('aria', '{"gold": 400, "rare_core": 2}'),
    '{"balances": {"gold": 600, "rare_core": 0}, "seq": 3}', 'the last unit can be spent');
SELECT is(wallet_of('aria'), '{"gold": 600}', 'the view leaves out an empty balance');
SELECT is(error_of($$SELECT spend_resources('aria', '{"gold": 601, "rare_core": 3}')$$),
    'RG004: character "aria" lacks 1 gold, 3 rare_core', 'a shortfall names all that is missing');
SELECT is_refused($$spend_resources('aria', '{"gold": 1, "rare_core": 1}')$$, 'cannot_pay',
    'a bundle is spent whole or not at all');

-- Every function that takes a bundle refuses the same things.
SELECT create_character('bram');
SELECT is_refused(format(call, bundle), reason, format('%s refuses %s', split_part(call, '(', 1), what))
FROM unnest(ARRAY[
    $$grant_resources('aria', %L)$$, $$spend_resources('aria', %L)$$,
    $$transfer_resources('aria', 'bram', %L)$$,
    $$trade('aria', 'bram', %L, '{}')$$, $$trade('bram', 'aria', '{}', %L)$$]) call,
(VALUES
    ('{"gold": -5}', 'invalid_argument', 'a negative amount'),
    ('{"gold": -1e30}', 'invalid_argument', 'a hugely negative amount'),
    ('{"gold": 1.5}', 'invalid_argument', 'a fraction'),
    ('{"gold": 1.00000000000000000000001}', 'invalid_argument', 'a fraction that a double would lose'),
    ('{"gold": null}', 'invalid_argument', 'a null amount'),
    ('{"gold": "5.0"}', 'invalid_argument', 'a string that is not all digits'),
    ('{"gold": " 5"}', 'invalid_argument', 'a string with a space'),
    ('{"gold": ""}', 'invalid_argument', 'an empty string'),
    ('{"gold": "-5"}', 'invalid_argument', 'a negative amount in a string'),
    ('{"gold": "9223372036854775808"}', 'out_of_range', 'a string past bigint'),
    ('{"glod": 0, "gold": 1}', 'no_such_key', 'zero of a resource that does not exist'),
    ('{"gold": {"gold": 5}}', 'invalid_argument', 'a nested bundle'),
    ('{"gold": 5, "rare_core": -1}', 'invalid_argument', 'a bad amount beside a good one'),
    ('{}', 'nothing_to_do', 'an empty bundle'),
    ('[5]', 'invalid_argument', 'an array'),
    ('5', 'invalid_argument', 'a bare number'),
    ('null', 'invalid_argument', 'a JSON null'),
    (NULL, 'missing_argument', 'NULL'),
    ('{"gold": 9223372036854775808}', 'out_of_range', 'an amount past bigint'),
    ('{"gold": 18446744073709551617}', 'out_of_range', 'an amount that would wrap to 1'),
    ('{"gold": 1, "mithril": 1}', 'no_such_key', 'an unknown resource'),
    ('{"Gold": 1}', 'no_such_key', 'a key in another case')
) bad (bundle, reason, what);
SELECT is(wallet_of('aria') || jsonb_build_object('seq', (last_entry('aria')).seq),
    '{"gold": 600, "seq": 3}', 'no refusal has changed anything');

SELECT grant_resources('bram', '{"gold": 9007199254740993}');
SELECT is(balance('bram', 'gold'), 9007199254740993, 'amounts past 2^53 are exact');
SELECT grant_resources('bram', jsonb_build_object('gold', 9223372036854775807 - 9007199254740993));
SELECT is(balance('bram', 'gold'), 9223372036854775807, 'a balance can reach the top of bigint');
SELECT is_refused($$grant_resources('bram', '{"gold": 1}')$$, 'wallet_full', 'but not pass it');
SELECT is_refused($$transfer_resources('aria', 'bram', '{"gold": 1}')$$, 'wallet_full',
    'not even by a transfer');

SELECT is_refused(call, reason, what) FROM (VALUES
    ($$create_character(NULL)$$, 'missing_argument', 'an id must not be NULL'),
    ($$create_character('')$$, 'invalid_argument', 'an id must not be empty'),
    ($$create_character(repeat('é', 64) || 'x')$$, 'limit_exceeded', 'an id has at most 128 bytes'),
    ($$grant_resources(NULL, '{"gold": 1}')$$, 'missing_argument', 'a grant needs a character'),
    ($$grant_resources('nobody', '{"gold": 1}')$$, 'no_such_character', 'a grant creates no character'),
    ($$grant_resources('aria', '{"gold": 1}', repeat('x', 1025))$$, 'limit_exceeded',
        'a reason has at most 1024 bytes'),
    ($$balance('nobody', 'gold')$$, 'no_such_character', 'an unknown character has no balance'),
    ($$balance('aria', 'mithril')$$, 'no_such_key', 'an unknown resource has no balance')
) bad (call, reason, what);

SELECT ok(create_character(id), format('%L is an id of its own', left(id, 30)))
FROM unnest(ARRAY['Aria', 'aria ', repeat('é', 64), $$'; DROP TABLE x; --$$]) id;
SELECT is(balance('Aria', 'gold'), 0::bigint, 'ids are compared byte for byte');

BEGIN;
SELECT grant_resources('aria', '{"gold": 50}');
SAVEPOINT before_spending;
SELECT spend_resources('aria', '{"gold": 650}');
ROLLBACK TO before_spending;
SELECT balance('aria', 'gold') AS inside \gset
ROLLBACK;
SELECT is(:inside, 650, 'an action is undone with its savepoint');
SELECT is(balance('aria', 'gold'), 600::bigint, 'and with its transaction');

CALL change_rules($$INSERT INTO resources (key, name) VALUES ('mithril', 'Mithril')$$);
SELECT row_has(grant_resources('aria', '{"mithril": 2}'), '{"balances": {"mithril": 2}}',
    'a resource exists once it is published');
CALL change_rules($$DELETE FROM resources WHERE key = 'mithril'$$);
SELECT is_refused($$grant_resources('aria', '{"mithril": 1}')$$, 'retired',
    'a retired resource is no longer granted');
SELECT row_has(spend_resources('aria', '{"mithril": 1}'), '{"balances": {"mithril": 1}}',
    'but what is held of it stays, and can be spent');

SELECT audit_is_clean();
SELECT * FROM finish();
