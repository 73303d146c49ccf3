//! Barriers, links, goal areas and agents.

use starpath::{
    AgentGrid, Footprint, Grid, GridView, Heuristic, Path, Point, Query, SearchError, Searcher,
    astar, find_path,
};

use crate::Data;
use crate::maps::Map;
use crate::race::{Row, race};
use crate::yardstick::{STRAIGHT, Yardstick, to_cost};

fn cost(found: Result<Path, SearchError>) -> f64 {
    found.map_or(f64::INFINITY, |path| path.cost())
}

/// Free cells at random, the same on every run.
fn free_cells(grid: &Grid) -> impl FnMut() -> Point {
    let mut random = fastrand::Rng::with_seed(3);
    move || loop {
        let point = (random.i32(0..grid.width()), random.i32(0..grid.height()));
        if grid.is_free(point) {
            return point;
        }
    }
}

pub fn fences_and_portals(data: &Data) {
    for length in [1, 8] {
        let mut row = Row::new(format!(
            "200 fences of length {length} and four portals, against the plain grid"
        ));
        for Map { name, grid, queries } in &data.suite {
            let (mut fenced, mut free_cell) = (grid.clone(), free_cells(grid));
            for (dx, dy) in [(1, 0), (0, 1)].into_iter().cycle().take(200) {
                let (x, y) = free_cell();
                for here in (0..length).map(|n| (x + n * dy, y + n * dx)) {
                    // A fence may run off the map, where it is refused.
                    let there = (here.0 + dx, here.1 + dy);
                    let _ = (
                        fenced.set_barrier(here, there, true),
                        fenced.set_barrier(there, here, true),
                    );
                }
            }
            for (a, b) in [(); 4].map(|()| (free_cell(), free_cell())) {
                fenced.set_link(a, b, Some(1.0)).unwrap();
                fenced.set_link(b, a, Some(1.0)).unwrap();
            }
            let [ours, plain, stepped] = race(
                queries,
                [
                    &mut |(a, b)| cost(find_path(&fenced, a, b)),
                    &mut |(a, b)| cost(find_path(grid, a, b)),
                    &mut |(a, b)| cost(astar(&fenced, a, b, Heuristic::Diagonal, 1.0)),
                ],
            );
            ours.check_against(&stepped, 1.0);
            row.add_times(name, ours.seconds, plain.seconds);
        }
        row.print();
    }
}

pub fn wrapping(data: &Data) {
    let mut row =
        Row::new("1,000 links between opposite ends of rows, against pathfinding's Dijkstra");
    for Map { name, grid, queries } in &data.suite {
        let (mut linked, yardstick, width) = (grid.clone(), Yardstick::new(grid), grid.width());
        let mut other_end = vec![None; (width * grid.height()) as usize];
        let ends = |line: Vec<Point>| {
            let mut free = line.into_iter().filter(|&point| grid.is_free(point));
            free.next().zip(free.next_back())
        };
        let rows = (0..grid.height()).map(|y| (0..width).map(|x| (x, y)).collect());
        let columns = (0..width).map(|x| (0..grid.height()).map(|y| (x, y)).collect());
        let mut pairs = 0;
        for (a, b) in rows.chain(columns).filter_map(ends) {
            let cells = [a, b].map(|(x, y)| (y * width + x) as usize);
            if pairs < 500 && cells.iter().all(|&cell| other_end[cell].is_none()) {
                (other_end[cells[0]], other_end[cells[1]], pairs) = (Some(b), Some(a), pairs + 1);
                linked.set_link(a, b, Some(1.0)).unwrap();
                linked.set_link(b, a, Some(1.0)).unwrap();
            }
        }
        let successors = |point: &Point| {
            let link = other_end[(point.1 * width + point.0) as usize].map(|end| (end, STRAIGHT));
            yardstick.successors(point).into_iter().chain(link)
        };
        let [ours, theirs] = race(
            queries,
            [&mut |(a, b)| cost(find_path(&linked, a, b)), &mut |(a, b)| {
                let found = pathfinding::prelude::dijkstra(&a, successors, |&point| point == b);
                found.map_or(f64::INFINITY, |(_, cost)| to_cost(cost))
            }],
        );
        row.add(name, &ours, &theirs);
    }
    row.print();
}

pub fn goal_areas(data: &Data) {
    for (title, half, range) in [("to a 5 × 5 area", 2, 0.0), ("beside a 17 × 17 building", 8, 1.5)]
    {
        let mut rows = ["near", "many"]
            .map(|call| Row::new(format!("{title} by Query::{call}, against one cell")));
        for Map { name, grid, queries } in &data.suite {
            let on_grid =
                |(x, y): Point| (x.clamp(0, grid.width() - 1), y.clamp(0, grid.height() - 1));
            let corners = |(x, y): Point| [(x - half, y - half), (x + half, y + half)].map(on_grid);
            let reach = half + range as i32;
            let cells = |(x, y): Point| {
                let square =
                    (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)));
                let wanted =
                    square.filter(|(dx, dy)| reach == half || dx.abs().max(dy.abs()) == reach);
                Vec::from_iter(wanted.map(|(dx, dy)| on_grid((x + dx, y + dy))))
            };
            let lists =
                Vec::from_iter(queries.iter().map(|&(start, goal)| (start, goal, cells(goal))));
            let (mut first, mut second) = (Searcher::new(), Searcher::new());
            let [near, many, one] = race(
                &Vec::from_iter(&lists),
                [
                    &mut |&(a, b, _)| {
                        cost(first.run(grid, &Query::near(a, corners(b), range).fastest()).cloned())
                    },
                    &mut |(a, _, goals)| {
                        cost(
                            second
                                .run(grid, &Query::many([*a], goals.iter().copied()).fastest())
                                .cloned(),
                        )
                    },
                    &mut |&(a, b, _)| cost(find_path(grid, a, b)),
                ],
            );
            rows[0].add_times(name, near.seconds, one.seconds);
            rows[1].add_times(name, many.seconds, one.seconds);
        }
        rows.iter().for_each(Row::print);
    }
}

pub fn agents(data: &Data) {
    let mut updating = Row::new("updating a disc of radius 3 after one edit, against building it");
    let mut viewing = Row::new("astar on a view, against find_path on an agent's grid");
    for Map { name, grid, queries } in &data.suite {
        let (mut edited, mut free_cell) = (grid.clone(), free_cells(grid));
        let mut robot = AgentGrid::new(&edited, Footprint::Disc(3.0)).unwrap();
        let sites = Vec::from_iter((0..100).flat_map(|_| [free_cell(); 2]));
        let [update] = race(
            &sites,
            [&mut |site| {
                edited.set_blocked(site, edited.is_free(site)).unwrap();
                robot.update(&edited).map_or(0.0, |_| 1.0)
            }],
        );
        let [build] = race(
            &[grid],
            [&mut |grid| AgentGrid::new(grid, Footprint::Disc(3.0)).map_or(0.0, |_| 1.0)],
        );
        updating.add_times(name, update.seconds, build.seconds);

        let view = GridView::with_floor(grid, 1.0, |_, cost| Some(cost));
        let agent = AgentGrid::new(grid, Footprint::Square(1)).unwrap();
        let [viewed, own] = race(
            queries,
            [&mut |(a, b)| cost(astar(&view, a, b, Heuristic::Diagonal, 1.0)), &mut |(a, b)| {
                cost(find_path(agent.grid(grid).unwrap(), a, b))
            }],
        );
        viewing.add(name, &viewed, &own);
    }
    updating.print();
    viewing.print();
}
