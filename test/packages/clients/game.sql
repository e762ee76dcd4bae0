-- The databases that the clients' tests play in.
CREATE DATABASE router;
CREATE DATABASE shard0;
CREATE DATABASE shard1;

CREATE EXTENSION game_rules;
SELECT game_rules.init('test secret');
INSERT INTO game_rules_draft.custom_actions (key, reward, max_uses) VALUES ('gift', '{"gold": 1}', 1);
SELECT game_rules.publish_rules('Add a gift');

CREATE ROLE reader LOGIN;
SELECT game_rules.grant_access('reader', 'support');

-- A call meets the fault that its reason names, which takes its whole statement with it.
CREATE SEQUENCE faults;
CREATE FUNCTION meet_fault() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    IF NEW.reason = 'fault: error' THEN
        RAISE 'this call cannot be saved';
    ELSIF NEW.reason = 'fault: slow' THEN
        BEGIN
            PERFORM pg_sleep(2);
        EXCEPTION WHEN query_canceled THEN
            NULL; -- As if the cancel had come after the commit.
        END;
    ELSIF nextval('public.faults') % 3 = 0 THEN
        NULL;
    ELSIF NEW.reason = 'fault: conflict twice' THEN
        RAISE serialization_failure;
    ELSIF NEW.reason = 'fault: disconnect twice' THEN
        PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60);
    END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER meet_fault AFTER INSERT ON game_rules_data.journal
INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.reason LIKE 'fault:%') EXECUTE FUNCTION meet_fault();
