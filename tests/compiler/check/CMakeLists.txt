tw_test(damage LINK tw_compiler tw_plan_check tw_random_frame tw_recipe)
