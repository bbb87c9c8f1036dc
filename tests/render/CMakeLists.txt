target_sources(earshot_tests PRIVATE
  ending_test.cpp kernel_test.cpp load_meter_test.cpp output_test.cpp resampling_test.cpp
  reverb_test.cpp)
