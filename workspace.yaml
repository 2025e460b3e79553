# For a Dagster deployment of your own. `ghsync up` serves the same module from one code server.
load_from:
  - python_module:
      module_name: ghsync_assets.definitions
      location_name: ghsync
