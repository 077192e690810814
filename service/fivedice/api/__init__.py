"""The HTTP interface: one module a resource, with its models beside its routes."""
