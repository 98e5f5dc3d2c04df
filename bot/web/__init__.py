"""The web page. `site` is the place to start reading. It is imported only when WEB_LISTEN is set."""
