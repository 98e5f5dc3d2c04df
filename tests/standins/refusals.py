"""Telegram's error replies, in its own words."""

import json

from tests.standins.server import Raw


class Refusal(Exception):
    def __init__(self, code, description, **parameters):
        super().__init__(description)
        self.code, self.description, self.parameters = code, description, parameters

    def response(self):
        body = {"ok": False, "error_code": self.code, "description": self.description}
        if self.parameters:
            body["parameters"] = self.parameters
        return Raw(json.dumps(body), self.code).response()


def bad_request(reason, **parameters):
    return Refusal(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason):
    return Refusal(403, f"Forbidden: {reason}")


def conflict(reason):
    return Refusal(409, f"Conflict: {reason}")


def too_many_requests(seconds):
    return Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
