foreach(name cli models)
  tandem_script_test(app-${name} app test_${name}.py)
endforeach()
