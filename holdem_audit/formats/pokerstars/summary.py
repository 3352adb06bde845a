"""Read PokerStars' summary of a tournament."""

import quopri
import re

from msgspec.structs import replace

from holdem_audit.formats.base import Record
from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.lines import Said, SummaryInLines
from holdem_audit.formats.summaries.listings import ReadSummary
from holdem_audit.formats.summaries.values import FREE, read_price, read_sum
from holdem_audit.model.money import CENT, WHOLE
from holdem_audit.model.tournament import Sum

_ENTRY = r"(?: \[\d+\])*"
_SHARE = re.compile(r"\((\d+(?:\.\d+)?)%\)")
# A Spin & Go draws its pool by lot, so a small one says nothing about bounties.
_SPIN_PLAYERS = 3
_ENCODED_FOR_MAIL = re.compile(r"=(?:20)?\n|=E2=82=AC|: =80\d")
_EURO_IN_CP1252 = re.compile(r"=80(?=\d)")


def _header(draft: SummaryDraft, said: Said) -> None:
    draft.site = "runitonce" if said["room"].startswith("Run It Once") else draft.site
    draft.tournament_id, draft.bulletin.name = said["tournament"], said.get("name")


def _freeroll(draft: SummaryDraft, _: Said) -> None:
    draft.bulletin.buy_in, draft.bulletin.buy_in_line = FREE, draft.line


def _added(draft: SummaryDraft, said: Said) -> None:
    draft.added = read_sum(said["added"]).amount or 0


def _target(draft: SummaryDraft, said: Said) -> None:
    price = read_price(said.get("buy_in", ""))
    draft.ticket = Sum(price.total or None, price.unit, is_ticket=True)
    draft.awards_seats = True


def _rebuys(draft: SummaryDraft, said: Said) -> None:
    draft.hero.rebuys = (replace(read_price(said["total"]), fee=0),)
    draft.bulletin.has_rebuys = True


def _bounties(draft: SummaryDraft, said: Said) -> None:
    draft.hero.bounties = (read_sum(said["total"]),)
    draft.bulletin.has_bounties = True


def _finish(draft: SummaryDraft) -> None:
    """The buy-in seldom sets a bounty apart, but the pool then lacks as much for every entry."""
    bulletin = draft.bulletin
    # The count of players leaves out re-entries, and a list in progress may name a player twice.
    has_re_entries = any(each.entry > 1 for each in draft.standings)
    entries = len(draft.standings) if has_re_entries else bulletin.entrants or 0
    price, pool = bulletin.buy_in, bulletin.prize_pool
    if not (price and price.total and pool and pool.amount and entries > _SPIN_PLAYERS):
        return
    if pool.is_ticket or pool.unit != price.unit:
        return
    staked = (price.total - (price.fee or 0)) * entries
    if not (has_re_entries or _looks_guaranteed(pool.amount)):
        # The client leaves out rebuys and add-ons, but the pool has a whole stake for each.
        stake = staked // entries
        extra = pool.amount - draft.added - stake * max(entries, len(draft.standings))
        bulletin.has_rebuys |= extra > 0 and stake > 0 and not extra % stake
    paid = sum(prize.amount or 0 for each in draft.standings for prize in each.prizes or ())
    is_all_staked = pool.amount == staked > paid > 0 and _are_shares_of(draft, paid)
    if is_all_staked or pool.amount - paid == price.bounty * entries > 0:
        # Here the pool counts the bounties, and the shares do not.
        draft.added, bulletin.has_bounties = paid - pool.amount, True
    bulletin.has_bounties |= staked > pool.amount and not (staked - pool.amount) % (entries * CENT)


def _looks_guaranteed(pool: int) -> bool:
    """Whether it is a round sum, such as 75, 1,500 or 20,000."""
    return not pool % (25 * WHOLE) and len(str(pool).rstrip("0")) <= 2


def _are_shares_of(draft: SummaryDraft, total: int) -> bool:
    prizes = [each.prizes[0].amount or 0 for each in draft.standings if each.prizes]
    shares = [float(share) for share in _SHARE.findall(draft.record.text)]
    return len(prizes) == len(shares) and all(
        abs(100 * prize / total - share) < 0.1 for prize, share in zip(prizes, shares, strict=True)
    )


class _Summary(SummaryInLines):
    def read(self, record: Record) -> ReadSummary:
        if _ENCODED_FOR_MAIL.search(record.text):
            text = _EURO_IN_CP1252.sub("€", record.text).encode(errors="replace")
            text = quopri.decodestring(text)
            record = record._replace(text=text.decode(errors="replace"))
        return super().read(record)


FORMAT = _Summary(
    "pokerstars",
    names=(
        rf"[\d,]+: (.{{1,60}}?){_ENTRY} \((?:[^()]|\([^()]*\))*\),",
        rf"[\d,]+: (.{{1,60}}?){_ENTRY} \(.*\),",
        rf"[\d,]+: ([^,]+?){_ENTRY}(?:,|$)",
        r"Dear (.+),$",
    ),
    builders={
        "header": _header,
        "freeroll": _freeroll,
        "added": _added,
        "target": _target,
        "rebuys": _rebuys,
        "bounties": _bounties,
    },
    finish=_finish,
)
