"""The conversation: decode an update, call one operation, render the reply."""
