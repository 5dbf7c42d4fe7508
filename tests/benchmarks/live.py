"""1,000 open sockets at 250 tables: how soon the rivals have the board after a move, and in what memory."""

import asyncio
import os
import resource
import time
from contextlib import suppress
from itertools import cycle

import aiohttp
from django.core.management.base import CommandError
from websockets.asyncio.client import connect

from tests.benchmarks._cluster import peak_memory_mb, percentile_ms, processor_time, production
from tests.benchmarks._games import copies, described, late_game, script
from tests.servers import WAIT_SECONDS
from tests.web import OpenTable, Table, encoded, headers_for

DEALS, TABLES, PLAYERS, STEPS = 10, 250, 4, 5
WARM_UP, TARGET = (2, 5), (10, 20)  # moves a second, and seconds
FASTER, SLOWER, TRIAL_SECONDS = (12, 14, 16, 18, 20, 24), (8, 6, 4, 2), 8
LIMIT_MS, LOST_SECONDS = 300, 5


def set_up():
    groups = []
    for deal in range(DEALS):
        game = late_game(PLAYERS, in_round=6, seed=deal)
        steps = script(game, STEPS, first=2 * deal)  # so that the deals are in different phases
        groups.append([described(each, steps) for each in copies(game, TABLES // DEALS)])
    return [table for row in zip(*groups, strict=True) for table in row]


class Browsers:
    """As in live.js, each fetches a version that it lacks. All sockets are on the first web process."""

    def __init__(self, client, webs):
        self.client, self.webs, self.next_web = client, webs, cycle(webs)
        self.sockets, self.pages = {}, {}

    async def open(self, table):
        web = self.webs[0]
        address = f"ws://127.0.0.1:{web.port}{table['path'].replace('games', 'live')}"
        pages = await asyncio.gather(*(self.ask(session, table["path"]) for session in table["sessions"]))
        for session, page in zip(table["sessions"], pages, strict=True):
            self.pages[session] = OpenTable(page)
            cookie = {"Cookie": headers_for(web, session)["Cookie"]}
            self.sockets[session] = await connect(
                address, origin=web.url, additional_headers=cookie, ping_interval=None, proxy=None
            )

    async def ask(self, session, path, form=None):
        web = next(self.next_web)
        page = self.pages.get(session)
        headers = headers_for(web, session) | (page.headers if page else {})
        method, address = "POST" if form else "GET", f"http://127.0.0.1:{web.port}{path}"
        async with self.client.request(
            method, address, data=form and encoded(form), headers=headers
        ) as response:
            response.raise_for_status()
            return page.show(await response.text()) if page else await response.text()

    async def hear(self, session, seconds):
        """A site that is overloaded may drop its word. The page then asks anyway, late."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self.sockets[session].recv()

    async def refresh(self, session, path, word):
        page = self.pages[session]
        if word == f"changed {Table(page.text).stamp.partition('.')[0]}":
            return page.text
        return await self.ask(session, f"{path}?{page.refresh}")

    async def move(self, table, seat, form):
        """For each rival: the seconds from the press to the socket's word, and to the new board."""
        for session in table["sessions"]:
            await self.hear(session, 0)  # a word that came too late for the last move
        start, path, before, mover = (
            time.perf_counter(),
            table["path"],
            table["moves"],
            table["sessions"][seat],
        )

        async def play():
            shown = Table(await self.ask(mover, f"{path}move/", form))
            table["moves"] = shown.moves
            await self.refresh(mover, path, await self.hear(mover, LOST_SECONDS))

        async def follow(session):
            word = await self.hear(session, LOST_SECONDS)
            told = time.perf_counter() - start
            if Table(await self.refresh(session, path, word)).moves <= before and told < LOST_SECONDS:
                raise CommandError("A rival got the old board.")
            return told, time.perf_counter() - start

        async with asyncio.timeout(WAIT_SECONDS):
            rivals = [session for session in table["sessions"] if session != mover]
            return (await asyncio.gather(play(), *map(follow, rivals)))[1:]

    async def keep_moving(self, turns, rate, seconds):
        """On the clock, whether or not the site keeps up."""
        moves, start, worked = [], time.perf_counter(), sum(map(processor_time, self.webs))
        for at in range(rate * seconds):
            await asyncio.sleep(start + at / rate - time.perf_counter())
            moves.append(asyncio.create_task(self.move(*next(turns))))
        told, shown = zip(*(times for move in await asyncio.gather(*moves) for times in move), strict=True)
        return {
            "told_p95_ms": percentile_ms(told, 0.95),
            "board_median_ms": percentile_ms(shown, 0.5),
            "board_p95_ms": percentile_ms(shown, 0.95),
            "web_cpu_ms_a_move": round(1000 * (sum(map(processor_time, self.webs)) - worked) / len(moves)),
            "load_average": round(os.getloadavg()[0], 1),
        }


async def measure(webs, tables):
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as client:
        browsers = Browsers(client, webs)
        for table in tables:
            await browsers.open(table)
        turns = ((table, *table["steps"][step]) for step in range(STEPS) for table in tables)
        await browsers.keep_moving(turns, *WARM_UP)
        runs = {TARGET[0]: await browsers.keep_moving(turns, *TARGET)}
        memory = [*map(peak_memory_mb, webs)]
        for rate in FASTER if holds(runs[TARGET[0]]) else SLOWER:
            runs[rate] = await browsers.keep_moving(turns, rate, TRIAL_SECONDS)
            if holds(runs[rate]) != holds(runs[TARGET[0]]):
                break
        return {
            "sockets": len(browsers.sockets),
            **{f"{rate}_a_second": figures for rate, figures in runs.items()},
            "highest_rate_that_holds": max((rate for rate in runs if holds(runs[rate])), default=0),
            "peak_memory_mb": memory,
        }


def holds(figures):
    return figures["board_p95_ms"] <= LIMIT_MS


def run():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with production(webs=2) as (site, _):
        return asyncio.run(measure(site.webs, site.call(set_up)))
