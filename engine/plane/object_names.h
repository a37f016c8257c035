#pragma once

#include <array>
#include <string_view>

namespace lifesearch {

struct ObjectName {
  std::string_view apgcode;
  std::string_view name;
};

/// The LifeWiki names of common objects of B3/S23. If an object has several names, the first one is
/// displayed.
inline constexpr auto kObjectNames = std::to_array<ObjectName>({
    {"xs4_33", "block"},
    {"xp2_7", "blinker"},
    {"xs6_696", "beehive"},
    {"xq4_153", "glider"},
    {"xs7_2596", "loaf"},
    {"xs5_253", "boat"},
    {"xs6_356", "ship"},
    {"xs4_252", "tub"},
    {"xs8_6996", "pond"},
    {"xs7_25ac", "long boat"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xs6_25a4", "barge"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs8_69ic", "mango"},
    {"xs7_178c", "eater 1"},
    {"xs7_178c", "eater"},
    {"xs7_178c", "fishhook"},
    {"xq4_6frc", "LWSS"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xs8_25ak8", "long barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xs14_69bqic", "paperclip"},
    {"xq4_27dee6", "MWSS"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xs8_35ac", "long ship"},
    {"xs9_31ego", "integral sign"},
    {"xs8_3pm", "shillelagh"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs6_bd", "snake"},
    {"xs14_g88b96z123", "big S"},
    {"xs16_g88m996z1221", "bipond"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs9_4aar", "hat"},
    {"xs10_35ako", "very long ship"},
    {"xq4_27deee6", "HWSS"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xs9_25ako", "very long boat"},
    {"xs8_178k8", "tub with tail"},
    {"xs12_raar", "table on table"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xs8_312ko", "canoe"},
    {"xs17_2ege1ege2", "twinhat"},
    {"xs10_178kk8", "beehive with tail"},
    {"xs15_354cgc453", "moose antlers"},
    {"xs14_69bo8a6", "fourteener"},
    {"xs11_g0s453z11", "elevener"},
    {"xs9_178kc", "cis-boat with tail"},
    {"xs10_69ar", "loop"},
    {"xs7_3lo", "long snake"},
    {"xs10_32qr", "block on table"},
    {"xs16_69egmiczx1", "scorpion"},
    {"xs8_32qk", "hook with tail"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp2_2a54", "clock"},
    {"xp2_31ago", "bipole"},
    {"xp2_g0k053z11", "tripole"},
    {"xp2_0g0k053z32", "quadpole"},
    {"xp2_rhewehr", "spark coil"},
    {"xp8_gk2gb3z11", "figure eight"},
});

}  // namespace lifesearch
