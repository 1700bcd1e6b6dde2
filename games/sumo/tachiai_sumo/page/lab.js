// What the lab's screens offer for Sumo.

/** @type {LabOffer} */
export const lab = {
  rulesets: ["standard", "tuned"],
  metrics: {
    drawn_bout_rate: "share",
    skill_gap: "share",
    stakes_growth: "points",
    late_doubt: "share",
    drama: "share",
    one_shot_rate: "share",
    repeated_draw_rate: "share",
    withdrawn_bout_rate: "share",
    comeback_rate: "share",
    starter_win_rate: "share",
    first_player_win_rate: "share",
    bout_limit_rate: "share",
    decisions_per_game: "amount",
    bouts_per_game: "amount",
    attacks_per_bout: "amount",
    attacks_growth: "amount",
    lead_changes: "amount",
  },
  headline: [
    "drawn_bout_rate",
    "one_shot_rate",
    "bouts_per_game",
    "stakes_growth",
    "comeback_rate",
    "skill_gap",
  ],
  options: [
    "target",
    "bout_reward",
    "deal",
    "hand_limit",
    "overtime",
    "edge_loses",
    "keep_stratagems",
    "external_judge",
  ],
  cardNames: ({ moves, extras }) => [...moves, ...extras].map(({ name }) => name),
};
