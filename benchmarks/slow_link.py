"""A loopback proxy that holds every byte for a while, as a distant server would."""

import asyncio
import threading


def start(target, round_trip):
    """Forward a new port on 127.0.0.1 to the port `target` there, and return the new port."""
    loop = asyncio.new_event_loop()

    async def forward(reader, writer):
        try:
            while data := await reader.read(1 << 20):
                loop.call_later(
                    round_trip / 2, lambda d=data: writer.is_closing() or writer.write(d)
                )
        except ConnectionError:
            pass
        loop.call_later(round_trip / 2, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", target)
        await asyncio.gather(forward(reader, far_writer), forward(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.run_coroutine_threadsafe(asyncio.start_server(connect, "127.0.0.1", 0), loop)
    return starting.result().sockets[0].getsockname()[1]
