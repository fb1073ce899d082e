"""Usage: SERVER. A program written for version 1.0, which makes every request that its SDK has."""

import asyncio
import json
import sys
from dataclasses import asdict

import wartable_client as sdk


async def refusal_of(request):
    try:
        await request
    except sdk.RefusedError as refusal:
        return refusal.code


async def main(server):
    rules, settings = {"mode": "quick", "jokers": True}, {"pace_ms": 50}
    async with (
        sdk.create("Ada", rules=rules, settings=settings, server=server) as ada,
        sdk.watch(ada.watch_link, encoding="json") as asker,
    ):
        await ada.add_walter()
        await ada.remove(1)
        async with sdk.join(ada.invite_link, "Bo", encoding="json") as bo:
            await bo.emote("wave")
            await ada.configure(rules={"face_down": 1})
            await ada.start()
            refusals = [await refusal_of(bo.finish()), await refusal_of(bo.flip(99))]
        await ada.cover(1)
        await asker.until(lambda: asker.game and not asker.room.seats[1].connected)
        claiming = asyncio.create_task(asker.claim(1, "Bo"))
        await ada.until(lambda: ada.room.claims)
        await asker.until(lambda: asker.room.claims)
        await ada.answer_claim(ada.room.claims[0], allow=True)
        await claiming
        results = await asyncio.gather(ada.play_out(), asker.play_out())
        record, history = await ada.record(), await ada.history()
        proof = ada.verify(record)
        refusals.append(await refusal_of(ada.finish()))
        async with sdk.watch(ada.watch_link) as cy, sdk.resume(ada.invite_link, bo.key) as bo:
            await cy.sit("Cy")
            await ada.start()
            await bo.auto()
            await bo.ping()
            await ada.finish()
            stopped = await ada.record()
            ada.verify(stopped)
            await cy.leave()
    heard = {type(notice).__name__ async for notice in ada}
    return {
        "refusals": refusals,
        "same_result": results[0] == results[1],
        "proof": asdict(proof),
        "battles": len(history.counts) - 1,
        "records": [record, stopped],
        "heard": sorted(heard),
    }


print(json.dumps(asyncio.run(main(sys.argv[1]))))
