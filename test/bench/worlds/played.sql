-- Everyone adventures, with XP and gold of their own.  The first hundredth have a long history.
CREATE PROCEDURE play(characters integer)
LANGUAGE plpgsql AS $$
BEGIN
    FOR n IN 10000000 .. 10000000 + characters - 1 LOOP
        PERFORM game_rules.start_adventuring(id(n));
        PERFORM game_rules.hire(id(n), 'restless_farmhand', 20);
        FOR kill IN 1 .. CASE WHEN n - 10000000 <= characters / 100 THEN 100 ELSE 1 END LOOP
            PERFORM game_rules.award_kill(ARRAY[id(n)], 99, 1 + (hashint4(n) & 65535),
                gold => hashint4(-n) & 65535, request_id => id(100 + kill));
        END LOOP;
        COMMIT;
    END LOOP;
END
$$;
CALL play(:characters);
