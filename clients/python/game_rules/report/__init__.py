"""The command game_rules_report: a simulation, or the real economy, as a page of charts.

The server plays and counts. This package only compares its figures and draws them.
"""
