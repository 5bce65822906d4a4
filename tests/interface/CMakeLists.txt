tandem_script_test(interface library test_interface.py)
tandem_script_test(binding library test_binding.py)
tandem_quick_tests(interface binding)
