lairkeep_library(client . common_base common_channel inventory_rules api_stubs)
