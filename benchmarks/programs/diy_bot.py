"""The bot that most people would write: stock PTB and openai clients, and APScheduler's store.

It keeps no history, inbox, outbox or record of runs, so it does less for each job than the others.
"""

import asyncio
import json
import os
import sys
from datetime import datetime

import openai
from telegram.ext import AIORateLimiter, Application, MessageHandler, filters
from telegram.request import BaseRequest

from benchmarks.programs.diy_store import RUN_JOB, open_scheduler

# One value for every row, and enough for 60 chats to wait on a slow model together. The stock clients'
# pools cost more CPU the more connections they hold, so only an instant model would favour fewer.
JOBS_AT_ONCE = 64
ARGUMENTS = {name: {"type": "string"} for name in ("action", "message", "at")}
CRON = {"name": "cron", "parameters": {"type": "object", "properties": ARGUMENTS}}


class AiohttpRequest(BaseRequest):
    read_timeout = None

    async def initialize(self):
        import aiohttp

        self._session = aiohttp.ClientSession()

    async def shutdown(self):
        await self._session.close()

    async def do_request(self, url, method, request_data=None, **_timeouts):
        form = request_data.json_parameters if request_data else None
        async with self._session.request(method, url, data=form) as response:
            return response.status, await response.read()


class HomeMadeBot:
    def __init__(self, on_aiohttp):
        builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"]).job_queue(None)
        builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot").concurrent_updates(True)
        if on_aiohttp:
            builder.request(AiohttpRequest())
        else:
            builder.pool_timeout(60).read_timeout(60)
        if "SEND_RATE" not in os.environ:
            builder.rate_limiter(AIORateLimiter(max_retries=5))
        self.application = builder.build()
        self.application.add_handler(MessageHandler(filters.TEXT, self.on_message))
        self.client = openai.AsyncOpenAI(http_client=openai.DefaultAioHttpClient() if on_aiohttp else None)
        self.scheduler, _ = open_scheduler()
        self.slots = asyncio.Semaphore(JOBS_AT_ONCE)

    async def serve(self):
        async with self.application:
            await self.application.start()
            await self.application.updater.start_polling()
            self.scheduler.resume()
            await asyncio.Event().wait()

    async def on_message(self, update, _context):
        await update.message.reply_text(await self.take_turn(update.message.chat_id, update.message.text))

    async def take_turn(self, chat, text):
        messages = [
            {"role": "system", "content": "You keep people's schedules."},
            {"role": "user", "content": text},
        ]
        while True:
            completion = await self.client.chat.completions.create(
                model=os.environ["OPENAI_MODEL"],
                messages=messages,
                tools=[{"type": "function", "function": CRON}],
            )
            reply = completion.choices[0].message
            if not reply.tool_calls:
                return reply.content
            messages.append(reply.to_dict())
            for call in reply.tool_calls:
                wish = json.loads(call.function.arguments)
                when = datetime.fromisoformat(wish["at"])
                job = self.scheduler.add_job(
                    RUN_JOB, "date", run_date=when, args=(chat, wish["message"], False)
                )
                messages.append({"role": "tool", "tool_call_id": call.id, "content": f"Added {job.id}"})


async def run_job(chat, message, verbatim):
    async with bot.slots:
        await bot.application.bot.send_message(
            chat, message if verbatim else await bot.take_turn(chat, message)
        )


async def main():
    global bot  # A stored job can name only a module's function, which has to find the bot somehow.
    bot = HomeMadeBot(on_aiohttp="--aiohttp" in sys.argv)
    await bot.serve()


if __name__ == "__main__":
    asyncio.run(main())
