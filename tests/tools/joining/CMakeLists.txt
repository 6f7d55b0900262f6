tw_test(random LINK tw_recipe tw_joining)
tw_test(forms LINK tw_test_reading tw_joining)
tw_test(command COMMAND)
