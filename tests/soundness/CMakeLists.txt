set(run Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:dwindle>)
add_test(NAME soundness.verdicts COMMAND ${run})
add_test(NAME soundness.repeats COMMAND ${run} --repeat)
