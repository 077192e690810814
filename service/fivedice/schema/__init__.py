"""Strict pydantic models for requests and files, and plain messages for their errors."""
