[(vars) (pvars) (path) (disabled_path)] @fold
