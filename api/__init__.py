"""The solitaire service. `create_app` is its whole public Python interface."""

from api.app import create_app

__all__ = ["create_app"]
