-- Mass grants.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SELECT create_character(id) FROM unnest('{aria, bram, cleo, dana, emil}'::text[]) id;
SELECT freeze_character('bram'), grant_resources('dana', '{"gold": 9223372036854775807}');
\set gift '{"gold": 50, "items": [{"template": "emberfang", "enhancement_level": 2}]}'

SELECT row_has(mass_grant('sorry', :'gift', max_characters => 2),
    '{"granted": 2, "refused": {}, "next_character_id": "cleo"}', 'a batch pays so many, frozen or not');
SELECT row_has(mass_grant('sorry', :'gift', from_character_id => 'cleo'), '{"granted": 2, "next_character_id": null,
    "refused": {"dana": "character \"dana\" cannot hold 50 more gold"}}',
    'the next goes on from there, past one who cannot be paid');
SELECT spend_resources('dana', '{"gold": 9223372036854775807}');
SELECT row_has(mass_grant('sorry', :'gift'), '{"granted": 1, "refused": {}}', 'starting over pays only the rest');
SELECT results_eq('SELECT amount::int, enhancement_level FROM balances JOIN items USING (character_id)',
    'SELECT 50, 2 FROM generate_series(1, 5)', 'so each has the gift once');
SELECT row_has(last_entry('aria'), jsonb_build_object('action', 'grant_campaign', 'reason', 'sorry',
    'operator', session_user), 'its entry names the campaign');

SELECT refund('aria', 1, 'Not affected');
SET game_rules.test_clock = '+1 year';
SELECT prune_journal('infinity');
SELECT is((mass_grant('sorry', :'gift')).granted, 0, 'neither a refund nor pruning reopens a claim');

SELECT row_has(mass_grant('few', '{"rare_core": 1}', '{cleo, aria, cleo, nobody}'),
    '{"granted": 2, "refused": {"nobody": "character \"nobody\" does not exist"}}', 'a list limits who is paid');
SELECT is(ARRAY(SELECT character_id FROM campaign_claims WHERE campaign = 'few' ORDER BY 1), '{aria, cleo}',
    'the claims can be read');
SELECT unlock_mode('emil', 'vampire');
SELECT is((mass_grant('night', '{"gold": 1}', mode => 'vampire')).granted, 1,
    'in a mode, only those who have unlocked it are paid');

SELECT grant_campaign('aria', 'code', '{"gold": 3}', request_id => 'r');
SELECT row_has(grant_campaign('aria', 'code', '{"gold": 3}', request_id => 'r'),
    '{"gained": {"gold": 3}, "replayed": true}', 'a single grant replays');
SELECT is_refused(call, reason, what) FROM (VALUES
    ($$grant_campaign('aria', 'code', '{"gold": 3}')$$, 'campaign_given', 'and is otherwise made once'),
    ($$mass_grant('few', '{"rare_core": 10}')$$, 'campaign_differs', 'a campaign keeps its gift'),
    ($$mass_grant('night', '{"gold": 1}')$$, 'campaign_differs', 'and its mode'),
    ($$grant_campaign('emil', 'few', '{"rare_core": 999}')$$, 'campaign_differs',
        'a single grant is held to that gift'),
    ($$grant_campaign('aria', 'night', '{"gold": 1}')$$, 'campaign_differs', 'and to that mode'),
    ($$mass_grant('bad', '{}')$$, 'nothing_to_do', 'a gift is not empty'),
    ($$mass_grant('bad', '{"silver": 1}')$$, 'no_such_key', 'and is of what exists'),
    ($$mass_grant('bad', '{"gold": 1e30}')$$, 'out_of_range', 'and fits'),
    ($$mass_grant('bad', '{"items": [{"template": "emberfang", "lvl": 1}]}')$$, 'invalid_argument',
        'and has no typo'),
    ($$mass_grant('bad', '{"gold": 1}', '{aria, NULL}')$$, 'missing_argument', 'no id is NULL'),
    ($$mass_grant(NULL, '{"gold": 1}')$$, 'missing_argument', 'nor the campaign')
) cases (call, reason, what);
SELECT is(ARRAY(SELECT campaign FROM campaigns ORDER BY 1), '{code, few, night, sorry}', 'a refused one is not started');
SELECT is((grant_campaign('emil', 'few', '{"rare_core": 1}')).gained, '{"rare_core": 1}', 'on its terms, one more can be paid');
SELECT is((grant_campaign('emil', 'code', '{"gold": 4}')).gained, '{"gold": 4}', 'without a mass grant, gifts may differ');
SELECT results_eq($$SELECT gift, started_at FROM campaigns WHERE campaign = 'code'$$,
    $$SELECT NULL::jsonb, claimed_at FROM campaign_claims WHERE (campaign, character_id) = ('code', 'aria')$$,
    'and the campaign is listed once, from its first claim');
SELECT count(create_character(id)) FROM unnest(numbered_ids('p', 200)) id;
SELECT count(unlock_mode('p' || n, 'vampire')) FROM generate_series(1, 200, 2) n;
SELECT is((mass_grant('many', '{"gold": 1}', numbered_ids('p', 200), mode => 'vampire')).granted, 100,
    'a batch may refuse every other character');
SELECT is(count(DISTINCT xmin::text), 1::bigint, 'and still writes in no subtransaction')
FROM game_rules_data.campaign_claims WHERE campaign = 'many';

SET game_rules.test_clock = '2200-01-01 00:00+00';
SELECT transact('emil', 'rent', '[{"grant": {"items": [{"template": "emberfang", "lasts_seconds": 60}]}}]');
SELECT send_parcel('emil', jsonb_build_object('items', ARRAY[key]), 'aria') FROM deadlines('emil');
SET game_rules.test_clock = '2200-01-03 00:00+00';
SELECT is(error_of($$SELECT mass_grant('later', '{"gold": 1}', '{emil}')$$), NULL, 'a parcel whose goods have expired stops no batch');

SELECT disable_action('grant_campaign');
SELECT is_refused($$mass_grant('off', '{"gold": 1}')$$, 'switched_off',
    'mass grants are switched off as grant_campaign');

SELECT audit_is_clean();
SELECT * FROM finish();
