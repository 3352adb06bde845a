pytest_plugins = ["object_store"]
