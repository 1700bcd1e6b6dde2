from tests.web.conftest import server, visit

__all__ = ["server", "visit"]
