"""The operator's MCP servers, as remote tools. The SDK is loaded only when there is a server to talk to."""
