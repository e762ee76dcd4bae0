-- Every script starts with this, which numbers the calls of all clients from 0.
-- A pass visits each character once, in a shuffled order, and five passes try
-- each item once.  So no call is refused, and no request id comes twice.
\set call :turn * :clients + :client_id
\set turn :turn + 1
\set character 10000000 + permute(:call, :characters, 1)
\set item 20000000 + (:call / :characters + :character) % 5
\set request 10000000 + permute(:call, 90000000, 2)
