"""A client and commands for the PostgreSQL extension game_rules."""
