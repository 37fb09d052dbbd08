"""A loopback proxy that holds every byte for a while, as a distant server would."""

import asyncio
import contextlib
import threading
import time


class Proxy:
    """Forwards its `port` on 127.0.0.1 to `target` there. `round_trip` may change as it runs."""

    def __init__(self, target, round_trip=0.0):
        self.target, self.round_trip = target, round_trip
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.server = asyncio.run_coroutine_threadsafe(starting, loop).result()
        self.port = self.server.sockets[0].getsockname()[1]

    async def _connect(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        there, back = asyncio.Queue(), asyncio.Queue()
        await asyncio.gather(
            self._collect(reader, there),
            self._deliver(there, far_writer),
            self._collect(far_reader, back),
            self._deliver(back, writer),
        )

    async def _collect(self, reader, queue):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                queue.put_nowait((time.monotonic() + self.round_trip / 2, data))
        queue.put_nowait(None)

    async def _deliver(self, queue, writer):
        while parcel := await queue.get():
            await asyncio.sleep(parcel[0] - time.monotonic())
            if not writer.is_closing():
                writer.write(parcel[1])
        writer.close()
