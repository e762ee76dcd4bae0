/*
 * erased_mail.c
 *		Leaving an erased character's mail with those who could claim it.
 *
 * Each parcel becomes a gift, which its addressee owns, through an entry in the
 * addressee's journal.  Neither names the sender.
 *
 * A character that has moved to another game took its mail along in its export.  It
 * is frozen for that, but so is one that is banned, and an export leaves no trace.  So
 * the operator has to say which it is.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/builtins.h"

#include "engine/decide.h"
#include "engine/exchange.h"
#include "engine/player_parcels.h"
#include "operate/erased_mail.h"

/* A claim takes its two locks in id order, and so must this. */
Character *
lock_with_addressees(const char *id, TimestampTz now)
{
	List *addressees = read_addressees(id, now);

	foreach_ptr(const char, addressee, addressees)
	{
		if (strcmp(addressee, id) > 0)
			break;
		(void) read_character(addressee, WRITING);
	}

	/* leave_mail() locks the others. */
	return read_character(id, WRITING);
}

/* The price, if there is one, stays.  It will be paid to nobody. */
static void
keep_mail(Call *call, Player *player)
{
	Character sender = {arg_text(call, "sender_id"), .access = WRITING};
	Parcel gift = *remains_of(call, read_parcel(&sender, arg_int(call, "parcel_seq")));
	List *items = parcel_items(&gift);

	bind_for(player, items);
	gift.kind = PARCEL_GIFT;
	gift.note = NULL;
	gift.recallable = true;
	gift.linked_seq = gift.seq;
	open_parcel(player, &gift, items);
	note_resources(player, KEPT_NOTE, &gift.resources);
}

/* No SQL function takes this action. */
static const Action keep_mail_action = {
	.name = "keep_mail", .run = keep_mail, .by_operator = true, .in_locked_mode = true};

static bool
leave_parcel(const Call *erasure, const Character *sender, const Parcel *mail)
{
	Call call = {.nargs = 4,
				 .args = {{"character_id", TEXTOID, CStringGetTextDatum(mail->addressee)},
						  {"sender_id", TEXTOID, CStringGetTextDatum(sender->id)},
						  {"parcel_seq", INT8OID, Int64GetDatum(mail->seq)},
						  {"mode", TEXTOID, CStringGetTextDatum(mail->mode)}},
				 .now = erasure->now,
				 .world = erasure->world,
				 .rules = erasure->rules,
				 .operator_name = GetUserNameFromId(GetSessionUserId(), false)};
	List *players = named_players(&call, &keep_mail_action);
	Player *player = linitial(players);

	/* Imported mail can be for a character that this game does not have. */
	player->character = read_character(player->id, WRITING);
	if (player->character == NULL)
		return false;
	if (sender->frozen && !arg_given(erasure, "moved"))
		refuse(REASON_missing_argument,
			   "%s{argument} is needed to erase character \"%s{character_id}\"" DETAIL
			   "It is frozen, and has sent mail that has not been claimed." HINT
			   "Pass moved => false to leave the mail with its addressees, or moved => true if an "
			   "export takes it to another game.",
			   "moved", sender->id);
	decide_action(&call, &keep_mail_action, players);
	save_player(player);
	return true;
}

/* The caller goes on to delete the sender's rows.  Returns whether any mail was left. */
bool
leave_mail(const Call *call, const Character *sender)
{
	List *parcels = optional_flag(call, "moved") ? NIL : read_waiting_mail(sender, call->now);
	bool any = false;

	foreach_ptr(const Parcel, stored, parcels)
	{
		const Parcel *mail = parcel_now(call, stored);

		if (mail != NULL && is_parcel(mail, PARCEL_MAIL) &&
			is_tradeable(call->rules, &mail->resources) && is_tradeable(call->rules, &mail->price))
			any |= leave_parcel(call, sender, mail);
	}
	return any;
}
