from tests.model_fixtures import no_real_model, server

__all__ = ["no_real_model", "server"]
