"""Commands for the PostgreSQL extension game_rules."""
