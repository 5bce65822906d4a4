foreach(name passes stopping denoising colour sequences checkpoints parts names resources outputs
    archives voxels rare_passes texture_memory views)
  tandem_script_test(batch-${name} batch test_${name}.py)
endforeach()
