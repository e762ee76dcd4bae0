-- The characters' world, with a UUID for every id.
CREATE FUNCTION id(n integer) RETURNS text RETURN md5(n::text)::uuid::text;
\ir characters.sql
