"""The resources: one module a resource, with its models beside its routes."""
