/*
 * reason_list.h
 *		Every reason for a refusal: its name, its SQLSTATE, and what it means.
 *
 * Programs branch on the names, so a released one keeps its meaning and its
 * SQLSTATE.  The view game_rules.refusal_reasons shows this list.
 *
 * The includer defines REASON(), so there is deliberately no include guard.
 */
/* clang-format off */
REASON(not_initialized, NOT_INITIALIZED, "The game has no published rules yet.")
REASON(needs_update, NOT_INITIALIZED, "The library and the extension are of different versions.")

REASON(missing_argument, INVALID_ARGUMENT, "An argument that is needed is null.")
REASON(invalid_argument, INVALID_ARGUMENT, "An argument is malformed, or outside its range.")
REASON(named_twice, INVALID_ARGUMENT, "A character, an item or a property is named twice.")
REASON(nothing_to_do, INVALID_ARGUMENT, "The call names nothing to give, move or change.")
REASON(wrong_item_count, INVALID_ARGUMENT, "The action uses up more or fewer items than are named.")
REASON(later_format, INVALID_ARGUMENT, "An exported character comes from a later release.")
REASON(damaged_document, INVALID_ARGUMENT, "An exported character has been altered.")

REASON(no_such_character, NOT_FOUND, "The character does not exist.")
REASON(no_such_item, NOT_FOUND, "The character has no such item in this mode.")
REASON(no_such_entry, NOT_FOUND, "The journal entry never existed, or has been pruned.")
REASON(no_such_parcel, NOT_FOUND, "There is no such parcel for this character.")
REASON(no_such_key, NOT_FOUND, "The rules have no row with this key.")
REASON(no_such_outcome, NOT_FOUND, "The loot table does not give that.")
REASON(no_such_sheet, NOT_FOUND, "There is no sheet of this name.")
REASON(empty_sheet, NOT_FOUND, "The call needs a sheet that has no rows.")
REASON(not_in_mode, NOT_FOUND, "The content belongs to another mode.")

REASON(cannot_pay, INSUFFICIENT_RESOURCES, "The character lacks resources.")
REASON(gain_spent, INSUFFICIENT_RESOURCES, "What a refund would take back has been spent.")

REASON(switched_off, NOT_ELIGIBLE, "An operator has switched the action off.")
REASON(frozen, NOT_ELIGIBLE, "An operator has frozen the character.")
REASON(different_modes, NOT_ELIGIBLE, "The members of a party are in different modes.")
REASON(wrong_mode, NOT_ELIGIBLE, "The action or the parcel is for another mode.")
REASON(retired, NOT_ELIGIBLE, "The row of the rules is retired.")
REASON(gives_retired, NOT_ELIGIBLE, "The action would give something that is retired.")
REASON(not_started, NOT_ELIGIBLE, "The action's dates have not begun.")
REASON(ended, NOT_ELIGIBLE, "The action's dates are over.")
REASON(out_of_order, NOT_ELIGIBLE, "Another action, boss or quest has to come first.")
REASON(cooling_down, NOT_ELIGIBLE, "The action was taken too recently.")
REASON(one_at_a_time, NOT_ELIGIBLE, "An action with a cooldown takes a quantity of 1.")
REASON(requirement_not_met, NOT_ELIGIBLE, "A level, a stat or a resource is below what is required.")
REASON(not_for_sale, NOT_ELIGIBLE, "The shop only buys these goods.")
REASON(not_bought_back, NOT_ELIGIBLE, "The shop does not buy these goods.")
REASON(wrong_item, NOT_ELIGIBLE, "The action does not take an item of this kind.")
REASON(item_locked, NOT_ELIGIBLE, "The item is locked.")
REASON(item_equipped, NOT_ELIGIBLE, "The item is being worn.")
REASON(item_bound, NOT_ELIGIBLE, "The item is bound to its owner.")
REASON(wrong_slot, NOT_ELIGIBLE, "The item does not fit the slot, or fits none.")
REASON(level_too_low, NOT_ELIGIBLE, "The character's level is too low to wear the item.")
REASON(attribute_at_bound, NOT_ELIGIBLE, "A strict edit would take an attribute past its bound.")
REASON(cannot_improve, NOT_ELIGIBLE, "Enhancing would not improve the item.")
REASON(no_method, NOT_ELIGIBLE, "The item's next level cannot be tried for by this method.")
REASON(no_protection, NOT_ELIGIBLE, "The attempt cannot be protected.")
REASON(not_reforgeable, NOT_ELIGIBLE, "The item's rarity has no reforge cost.")
REASON(no_properties, NOT_ELIGIBLE, "The item has no bonus properties to reforge.")
REASON(too_few_properties, NOT_ELIGIBLE, "Fewer properties can roll than the item has.")
REASON(not_tradeable, NOT_ELIGIBLE, "The resource cannot be given to another character.")
REASON(parcel_expired, NOT_ELIGIBLE, "The parcel can no longer be claimed.")
REASON(not_recallable, NOT_ELIGIBLE, "The parcel cannot be recalled before it expires.")
REASON(nothing_to_undo, NOT_ELIGIBLE, "The entry has no change of a stat to undo.")
REASON(not_refundable, NOT_ELIGIBLE, "Entries of this action cannot be refunded.")
REASON(nothing_gained, NOT_ELIGIBLE, "The entry has no gain to claw back.")
REASON(not_adventuring, NOT_ELIGIBLE, "The character has not started adventuring in this mode.")
REASON(zone_closed, NOT_ELIGIBLE, "The zone is not open yet.")
REASON(too_weak, NOT_ELIGIBLE, "The party has too little power.")
REASON(goal_not_reached, NOT_ELIGIBLE, "An achievement, a challenge or a reset needs more progress.")
REASON(not_drawn_today, NOT_ELIGIBLE, "The challenge is not one of today's.")
REASON(under_way, NOT_ELIGIBLE, "Another quest or exploration is under way.")
REASON(nothing_under_way, NOT_ELIGIBLE, "No quest or exploration is under way.")
REASON(not_finished, NOT_ELIGIBLE, "The quest or exploration has not reached its end.")
REASON(no_such_reset, NOT_ELIGIBLE, "The rules do not provide for this reset.")
REASON(held_in_parcel, NOT_ELIGIBLE, "An open parcel holds something that the reset would clear.")

REASON(top_level, MAX_LEVEL, "There is no higher level.")

REASON(not_as_expected, STALE_STATE, "A price, a level, a seq or a version is not the expected one.")
REASON(changed_since, STALE_STATE, "A later entry has changed what is to be reversed.")
REASON(reset_since, STALE_STATE, "The mode has been reset since the entry.")

REASON(request_id_reused, REQUEST_CONFLICT, "The request id was used for another call.")

REASON(mode_locked, MODE_LOCKED, "The character has not unlocked the mode.")

REASON(out_of_range, OUT_OF_RANGE, "A number would not fit.")
REASON(wallet_full, OUT_OF_RANGE, "A balance would pass the largest amount.")

REASON(undo_expired, UNDO_EXPIRED, "The time for an undo has passed.")

REASON(invalid_rules, INVALID_RULES, "The rules have problems.")
REASON(invalid_sheet, INVALID_RULES, "A file that was to be imported has problems.")
REASON(not_a_rules_document, INVALID_RULES, "The document is not one of rules, or of a later format.")
REASON(committed_too_late, INVALID_RULES, "A change of the schedule might commit after it is due.")

REASON(limit_exceeded, LIMIT_EXCEEDED, "A size or a count is past its stated limit.")
REASON(too_much_work, LIMIT_EXCEEDED, "A forecast would take too long to calculate.")

REASON(no_uses_left, ALREADY_DONE, "The action has fewer uses left than the quantity.")
REASON(done_already, ALREADY_DONE, "The boss, upgrade, achievement or challenge counts only once.")
REASON(key_used, ALREADY_DONE, "The once key has been used.")
REASON(campaign_given, ALREADY_DONE, "The character has had the campaign.")
REASON(item_id_taken, ALREADY_DONE, "The character has another item with this id.")
REASON(parcel_ended, ALREADY_DONE, "The parcel has been claimed or recalled.")
REASON(already_reversed, ALREADY_DONE, "The entry has been undone, refunded or clawed back.")
REASON(character_exists, ALREADY_DONE, "A character with this id exists already.")
/* clang-format on */
