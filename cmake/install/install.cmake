# What `cmake --install` installs, in two components: `program`, and `dev` for a game's own code.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR}/lairkeep)
install(TARGETS lairkeep COMPONENT program)
install(DIRECTORY content proto DESTINATION ${data} COMPONENT program)
install(FILES deploy/grpc-service-config.json DESTINATION ${data} COMPONENT program)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

# One archive with the client and all of ours that it needs. The program is made of the same objects, so whoever has
# built that can install.
set(parts client api_stubs common_base common_channel inventory_rules inventory_proto combat_model_proto combat_proto)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(lairkeep_client STATIC ${objects})
add_dependencies(lairkeep_client ${parts})
add_dependencies(lairkeep lairkeep_client)
install(TARGETS lairkeep_client COMPONENT dev)

install(CODE "set(roots \"${PROJECT_SOURCE_DIR}/services\" \"${PROJECT_SOURCE_DIR}\" \"${LAIRKEEP_GENERATED}\")
              set(staging \"${PROJECT_BINARY_DIR}/headers\")
              include(\"${CMAKE_CURRENT_LIST_DIR}/headers.cmake\")" COMPONENT dev)
install(DIRECTORY ${PROJECT_BINARY_DIR}/headers/lairkeep TYPE INCLUDE COMPONENT dev)
install(DIRECTORY examples/game_server DESTINATION ${data}/examples COMPONENT dev)

get_target_property(base_libraries common_base INTERFACE_LINK_LIBRARIES)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/lairkeep)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/lairkeep-config.cmake.in lairkeep-config.cmake
                              INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR data)
# A program that asks for 0.1 gets any later 0.x.
write_basic_package_version_file(lairkeep-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/lairkeep-config.cmake ${PROJECT_BINARY_DIR}/lairkeep-config-version.cmake
        DESTINATION ${package} COMPONENT dev)

include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
