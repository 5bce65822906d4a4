tandem_script_test(interface library test_interface.py)
