tandem_unit_test(render
  ../support/scenes.cpp
  batch_check_test.cpp
  control_test.cpp
  film_test.cpp
  rounds_test.cpp
  session_test.cpp
  test_scene_test.cpp
  work_queue_test.cpp)
target_compile_definitions(test-render
  PRIVATE SMALL_SCENE="${PROJECT_SOURCE_DIR}/tests/faults/scene.xml")
