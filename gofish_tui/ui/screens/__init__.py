"""The screens, one to a module."""

from importlib import import_module


def import_all() -> None:
    """For a server, where importing a screen on first use would hold up everyone."""
    from pkgutil import iter_modules

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
