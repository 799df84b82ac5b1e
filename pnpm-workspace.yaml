packages:
  - packages/*

engineStrict: true

# onnxruntime-node's install script only fetches CUDA files; its tarball holds the CPU runtime.
ignoredBuiltDependencies:
  - esbuild
  - onnxruntime-node

# Tests, examples and benchmarks import any package by name, with no dependency arrow to it.
publicHoistPattern:
  - "@tenon/*"

overrides:
  # Fastify's test injector. Later versions depend on a package that needs Node 22.
  light-my-request: ~6.6.0
