# Two imports of one sheet never mix their rows.  The sheet starts empty and the
# files share no key, so that no row lock or unique index comes to the rescue.

setup { CREATE EXTENSION game_rules; }
teardown { DROP EXTENSION game_rules; }

session first
setup { BEGIN; }
step import_gold { SELECT game_rules.import_csv('resources', E'key,name\ngold,Gold'); }
step commit_first { COMMIT; }

session second
step repeatable_read { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step import_iron { SELECT game_rules.import_csv('resources', E'key,name\niron,Iron'); }
step commit_second { COMMIT; }
step show { SELECT key FROM game_rules_draft.resources; }

# Readers do not wait.  The later import does, and then replaces the earlier one.
permutation import_gold show import_iron commit_first show

# With a snapshot that cannot see the earlier import, it has to be retried.
permutation import_gold repeatable_read import_iron commit_first commit_second show
