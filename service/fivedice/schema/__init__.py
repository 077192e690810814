"""Strict models for what people write, and plain words for each way to break one."""
