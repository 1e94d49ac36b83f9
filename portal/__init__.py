"""The Django project. Its apps are layered: see `docs/architecture.md`."""
