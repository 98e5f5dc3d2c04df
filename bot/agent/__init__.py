"""The agent: turns, the model behind them, and its tools."""
