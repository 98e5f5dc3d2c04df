"""Search providers on loopback, in the shapes that SearXNG, Brave and Tavily describe."""

import json

from tests.standins.server import Raw, Server

SEARCH_KEY = "not-a-real-key-it-opens-the-search"


class Search(Server):
    """Settings: `hits`, each a title, an address and a snippet; `answer`, a `Raw` to give in their place."""

    def __init__(self, provider):
        self.provider, self.hits, self.answer, self.queries = provider, [], None, []
        super().__init__()

    @property
    def env(self):
        return {"SEARCH_PROVIDER": self.provider, "SEARCH_URL": self.url, "SEARCH_API_KEY": SEARCH_KEY}

    async def handle(self, http):
        route = (self.provider, http.method, http.path)
        handler = {
            ("searxng", "GET", "/search"): self._searxng,
            ("brave", "GET", "/res/v1/web/search"): self._brave,
            ("tavily", "POST", "/search"): self._tavily,
        }.get(route)
        return (self.answer or (await handler(http) if handler else Raw("", 404))).response()

    def _results(self, query, snippet_field):
        self.queries.append(query)
        return [{"title": title, "url": url, snippet_field: snippet} for title, url, snippet in self.hits]

    async def _searxng(self, http):
        if http.query.get("format") != "json":
            return Raw("<html>Results</html>", content_type="text/html")
        results = self._results(http.query["q"], "content")
        return Raw(json.dumps({"query": http.query["q"], "results": results, "unresponsive_engines": []}))

    async def _brave(self, http):
        if http.headers.get("X-Subscription-Token") != SEARCH_KEY:
            error = {"code": "SUBSCRIPTION_TOKEN_INVALID", "status": 422}
            return Raw(json.dumps({"type": "ErrorResponse", "error": error}), 422)
        results = self._results(http.query["q"], "description")
        return Raw(json.dumps({"type": "search"} | ({"web": {"results": results}} if results else {})))

    async def _tavily(self, http):
        is_keyless = http.headers.get("X-Tavily-Access-Mode") == "keyless"
        if not is_keyless and http.headers.get("Authorization") != f"Bearer {SEARCH_KEY}":
            return Raw(json.dumps({"detail": {"error": "Unauthorized"}}), 401)
        return Raw(json.dumps({"results": self._results((await http.json())["query"], "content")}))
