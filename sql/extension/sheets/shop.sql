-- What can be bought.

-- What the shop sells, a resource or an item, and what it pays for the resource. An offer with a
-- zone is sold only in that zone's mode, once the zone is open.
CREATE TABLE shop_offers (
    key key PRIMARY KEY,
    position integer NOT NULL DEFAULT 0,
    resource key,
    item_template key,
    rarity key,
    -- The price of one, before the multipliers of dignity and mode. Empty if the shop only buys.
    price amount,
    -- What the shop pays for one of the resource. Empty if it does not buy it.
    sell_price amount,
    zone key,
    retired boolean NOT NULL DEFAULT false,
    -- Whether it is meant to end with more than it began with, alone or in a loop.
    may_gain boolean NOT NULL DEFAULT false
);
