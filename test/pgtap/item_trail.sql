-- item_trail() follows one item, and says where it cannot.
\ir repairs.psql

CREATE FUNCTION trail(id text, item text, before bigint DEFAULT NULL) RETURNS text
RETURN (SELECT string_agg(concat_ws(' ', character_id, event, regexp_replace(item_id, '-\w{12}$', '-new')), ', ' ORDER BY step)
    FROM item_trail(id, item, before));

-- Through a trade, a store, the market and an auction, among others of the same ids

CALL arrive('aria', 'bram', 'guild', 'cleo', 'dara');
SELECT set_store('guild', true), grant_item(id, 'blade', 'sword') FROM unnest('{aria, bram, cleo}'::text[]) id;
SELECT trade('aria', 'bram', '{"items": ["sword"]}', '{"items": ["sword"]}'), transfer_item('bram', 'guild', 'sword', 'no. 7');
SELECT transfer_item('guild', 'bram', 'no. 7', 'sword');
SELECT recall_parcel('bram', parcel_seq) FROM send_parcel('bram', '{"items": ["sword"]}', 'aria');
SELECT parcel_seq AS listing FROM send_parcel('bram', '{"items": ["sword"]}', price => gold(5)) \gset
\set start 'aria made sword, aria gave sword, bram received sword, bram gave sword, guild received no. 7, guild gave no. 7, bram received sword, bram sent sword, bram returned sword, bram sent sword'
SELECT is(trail('bram', 'sword'), :'start' || ', bram in_parcel sword', 'an item is followed back to its making, and on to its parcel');

SELECT gained #>> '{items, 0, item_id}' AS id FROM claim_parcel('cleo', 'bram', :listing) \gset
SELECT parcel_seq AS lot FROM start_auction('cleo', jsonb_build_object('items', ARRAY[:'id']), gold(5), in_time('1 hour')) \gset
SELECT place_bid('dara', 'cleo', :lot, gold(5));
CALL let_pass('1 hour');
SELECT settle_auction('cleo', 'dara', :lot);
\set whole :start ', bram gave sword, cleo received blade-new, cleo sent blade-new, cleo gave blade-new, dara received blade-new, dara held blade-new'
SELECT is(trail(who, item, before), :'whole', 'the trail is the same when asked of ' || who)
FROM (VALUES ('aria', 'sword', 3), ('guild', 'no. 7', NULL), ('dara', :'id', NULL)) asked (who, item, before);
SELECT is(trail('aria', 'sword'), 'bram made sword, bram gave sword, aria received sword, aria held sword',
    'without before_seq, an id names its latest item');
SELECT is_empty($$SELECT FROM item_trail('guild', 'no. 7') t LEFT JOIN journal j USING (character_id, seq, action, recorded_at)
    WHERE (j.seq IS NULL) <> (event = 'held')$$, 'each step but the last names its entry');
SELECT is_refused($$trail('aria', 'axe')$$, 'no_such_item', 'an unknown item is refused');
SELECT is_refused($$item_trail('aria', 'sword', mode => 'vampire')$$, 'no_such_item', 'and one of another mode');

-- Ends, and returns from them

CALL create_rich('erin', 'finn');
SELECT grant_item('erin', 'warden_plate', 'plate', enhancement_level => 2), sell_item('erin', 'plate');
SELECT results_eq($$SELECT event, action, enhancement_level FROM item_trail('erin', 'plate')$$,
    $$VALUES ('made', 'grant_item', 2), ('removed', 'sell_item', 2)$$, 'the action tells how an item ended');
SELECT grant_item('erin', 'blade', 'plate');
SELECT returned #>> '{items, 0, item_id}' AS plate FROM refund('erin', 3, 'A slip') \gset
SELECT is(trail('erin', :'plate'), 'erin made plate, erin removed plate, erin returned warden_plate-new, erin held warden_plate-new',
    'a refund brings it back, also under a new id');

SELECT grant_item('erin', 'blade', 'ore');
SELECT cancel_job('erin', seq) FROM perform_action('erin', 'melt', item_id => 'ore');
SELECT seq AS theft FROM transfer_item('erin', 'finn', 'ore', 'hot') \gset
SELECT perform_action('finn', 'melt', item_id => 'hot'), reverse_trade('erin', :theft, 'Stolen');
SELECT is(trail('erin', 'ore'), 'erin made ore, erin removed ore, erin returned ore, erin gave ore, finn received hot, '
    'finn removed hot, finn gave hot, erin received ore, erin held ore', 'so do a cancel, and the reversal of a trade');

SELECT seq AS paid FROM grant_item('finn', 'blade', 'bought') \gset
SELECT grant_item('finn', 'blade', 'own'), grant_item('finn', 'rental', 'hired'), grant_item('finn', 'rental', 'lent');
SELECT seq AS mail FROM send_parcel('finn', '{"items": ["bought", "own", "lent"]}', 'erin') \gset
SELECT claw_back('finn', :paid, 'A chargeback');
SELECT is(trail('finn', 'bought'), 'finn made bought, finn sent bought, finn removed bought', 'a claw-back takes one item of a parcel');
SELECT is(trail('finn', 'own'), 'finn made own, finn sent own, finn in_parcel own', 'and not another');
CALL let_pass('2 hours');
CREATE VIEW expiries AS SELECT trail('finn', id), (SELECT recorded_at FROM item_trail('finn', id) WHERE event = 'expired')
FROM unnest('{hired, lent}'::text[]) id;
PREPARE expected AS VALUES ('finn made hired, finn expired hired', in_time('-1 hour')),
    ('finn made lent, finn sent lent, finn expired lent', in_time('-1 hour'));
SELECT results_eq('TABLE expiries', 'expected', 'items expire at their deadlines');
SELECT recall_parcel('finn', :mail);
SELECT results_eq('TABLE expiries', 'expected', 'whether or not that has been journalled');

SELECT gained #>> '{items, 0, item_id}' AS gift
FROM mail_gift('erin', '{"items": [{"template": "blade"}]}') m, claim_parcel('erin', NULL, m.parcel_seq) \gset
SELECT is(trail('erin', :'gift'), 'erin made blade-new, erin held blade-new', 'a gift is made when it is claimed');

SELECT grant_resources('finn', '{"gems": 1}'), grant_resources('erin', '{"gems": 9223372036854775807}');
SELECT parcel_seq AS lot FROM start_auction('finn', '{"gems": 1, "items": ["own"]}', gold(5), in_time('1 hour')) \gset
SELECT place_bid('erin', 'finn', :lot, gold(5));
CALL let_pass('1 hour');
SELECT settle_auction('finn', 'erin', :lot);
SELECT alike(trail('finn', 'own'), '%finn gave own, erin received own, erin in_parcel own', 'a winner without room gets a parcel');
SELECT spend_resources('erin', '{"gems": 1}'), recall_parcel('erin', parcel_seq) FROM parcels_of('erin');
SELECT alike(trail('erin', 'own'), 'finn made own, %erin received own, erin returned own, erin held own', 'from which the trail leads back');

-- Entries of earlier releases have no serials.

CALL arrive('old1', 'old2');
SELECT grant_item('old1', 'blade', 'a'), grant_item('old1', 'blade', 'b'), grant_item('old2', 'blade', 'c');
SELECT trade('old1', 'old2', '{"items": [{"item_id": "a", "new_item_id": "b"}, {"item_id": "b", "new_item_id": "a"}]}', '{}');
SELECT claim_parcel('old1', 'old2', parcel_seq) FROM send_parcel('old2', '{"items": ["c", "b"]}', 'old1');
CREATE TABLE old AS SELECT id, regexp_replace(export_character(id)::text, ', "serial(:\w+)?": \d+|"serial(:\w+)?": \d+(, )?', '', 'g')::jsonb AS document
FROM unnest('{old1, old2}'::text[]) id;
SELECT erase_character(id) FROM old;
SELECT import_character(id, document) FROM old;
SELECT is_empty($$SELECT FROM old WHERE export_character(id)::text ~ '"serial[^"]*": \d'$$, 'these have none');
SELECT is(trail('old1', 'b'), 'old1 made a, old1 gave a, old2 received b, old2 sent b, old2 gave b, old1 received b, old1 held b',
    'and are followed by their order');
SELECT is(jsonb_path_query_array((reverse_trade('old1', 4, 'Stolen')).returned, '$.items[*].item_id'), '["a"]', 'a reversal finds such an item');
SELECT is(trail('old1', 'a'), 'old1 made b, old1 gave b, old2 received a, old2 gave a, old1 received a, old1 held a', 'and the trail follows');

-- Erasure, moves and pruning

CALL arrive('gwen', 'hugo', 'iris');
SELECT grant_item('gwen', 'blade', 'ring'), transfer_item('gwen', 'hugo', 'ring'), transfer_item('hugo', 'iris', 'ring');
SELECT grant_item('hugo', 'blade', 'note'), send_parcel('hugo', '{"items": ["note"]}', 'iris');
SELECT export_character('iris') AS iris \gset
SELECT erase_character('hugo');
SELECT claim_parcel('iris', NULL, parcel_seq) FROM parcels_of('iris');
SELECT is(trail('gwen', 'ring'), 'gwen made ring, gwen gave ring, erased', 'an erasure ends a trail');
SELECT is(trail('iris', 'ring'), 'erased, iris received ring, iris held ring', 'and hides its start');
SELECT is(trail('iris', 'note'), 'erased, iris received note, iris held note', 'also of mail that was left');
SELECT import_character('jade', :'iris'::jsonb || '{"character_id": "jade"}');
SELECT is(trail('jade', 'ring'), 'hugo elsewhere, jade received ring, jade held ring', 'an import can name a character of another game');

CALL arrive('y', 'z');
SELECT grant_item('y', 'blade', 'pin'), transfer_item('y', 'z', 'pin', 'mine'),
    grant_item('z', 'blade', 'ware'), send_parcel('z', '{"items": ["ware"]}', price => gold(1)),
    grant_item('z', 'blade', 'junk'), destroy_item('z', 'junk');
CALL let_pass('30 days');
SELECT transfer_item('z', 'gwen', 'mine'), prune_journal('infinity', 'z');
SELECT is(trail('gwen', 'mine'), 'z pruned, z gave mine, gwen received mine, gwen held mine', 'pruning hides a start');
SELECT is(trail('y', 'pin'), 'y made pin, y gave pin, z pruned, z gave mine, gwen received mine, gwen held mine',
    'a trail goes on past pruned entries that left the item with its owner');
SELECT is(trail('z', 'ware'), 'z pruned, z in_parcel ware', 'an old parcel is still found');
SELECT claim_parcel('y', 'z', parcel_seq) FROM parcels_of('z');
SELECT is(trail('y', 'ware'), 'z pruned, y received ware, y held ware', 'and its buyer learns who sent it');
SELECT matches(hint_of($$trail('z', 'junk')$$), 'have been pruned', 'an item that left long ago is not called unknown');
SELECT audit_is_clean();

SELECT * FROM finish();
