"""The command game_rules_sheets: rules to and from workbooks and CSV files.

It only carries cells. The server reads them, and judges them and the rules.
"""
