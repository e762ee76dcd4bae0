-- Ten of every character, each with its journal.
CALL copy_characters(:characters, 10 * :characters, '{characters, books, items, journal}');
