"""The text of a PDF. A scan has none."""

import io
import time

from pypdf import PdfReader

from bot.net.formats.excerpts import REST_LENGTH
from bot.net.formats.request import ParseRequest

MOST_CPU_SECONDS = 5  # less than the process has, so that a long book gives its start and not an error


def text(body: bytes, request: ParseRequest) -> str:
    pages, read, length = PdfReader(io.BytesIO(body)).pages, [], 0
    give_up_at = time.process_time() + MOST_CPU_SECONDS
    for number, page in enumerate(pages, 1):
        if words := page.extract_text().strip():
            read.append(f"[Page {number}]\n{words}")
            length += len(words)
        if not request.find and length > request.part * request.room + REST_LENGTH:
            break
        if read and number < len(pages) and time.process_time() > give_up_at:
            read.insert(0, f"[Only pages 1 to {number} of {len(pages)} could be read in time.]")
            break
    return "\n\n".join(read)
