-- The hoard, with 500 kinds of resource.
CALL add_kinds(440);
CALL copy_characters(1, :characters, '{characters}');
